package io.eddy.channel;

import java.util.concurrent.Executor;

/**
 * Chooses a group's driver. Get one from {@code NioIoHandler.newFactory()} or its relatives. It
 * runs on the thread that makes the group.
 */
@FunctionalInterface
public interface IoHandlerFactory {
  /** Makes one of the group's loops, which will take its thread from {@code threadSource}. */
  SingleThreadIoEventLoop newLoop(IoEventLoopGroup parent, Executor threadSource);
}
