package io.eddy.channel;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Loops for tasks and for handlers that block, which is therefore not reported. A size of 0 means
 * one for each processor. Any thread may call it.
 */
public class DefaultEventLoopGroup extends MultiThreadIoEventLoopGroup {
  public DefaultEventLoopGroup() {
    this(0);
  }

  public DefaultEventLoopGroup(int nThreads) {
    this(nThreads, (Executor) null);
  }

  public DefaultEventLoopGroup(@Nullable ThreadFactory threads) {
    this(0, threads);
  }

  public DefaultEventLoopGroup(int nThreads, @Nullable ThreadFactory threads) {
    this(nThreads, threadsFrom(threads));
  }

  public DefaultEventLoopGroup(int nThreads, @Nullable Executor executor) {
    super(
        nThreads,
        executor,
        EventLoopGroup.builder()
            .transport(Transport.NIO)
            .reportBlockedAfter(Duration.ZERO)
            .loopFactory());
  }
}
