package io.eddy.channel;

/** Names a driver, for {@code IoEventLoopGroup.isIoType}. */
public interface IoHandler {}
