package io.eddy.channel.epoll;

/** Marks the epoll channels. gRPC sets {@code TCP_USER_TIMEOUT} only on those that have it. */
public interface AbstractEpollChannel {}
