package io.eddy.channel;

/** A loop that does I/O. Any thread may call it. */
public interface IoEventLoop extends EventLoop, IoEventLoopGroup {}
