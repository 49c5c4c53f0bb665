package io.eddy.channel.kqueue;

import io.eddy.channel.MultiThreadIoEventLoopGroup;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Loops on the selector. A size of 0 means one for each processor. Any thread may call it. */
public final class KQueueEventLoopGroup extends MultiThreadIoEventLoopGroup {
  public KQueueEventLoopGroup() {
    this(0);
  }

  public KQueueEventLoopGroup(int nThreads) {
    this(nThreads, (Executor) null);
  }

  public KQueueEventLoopGroup(@Nullable ThreadFactory threads) {
    this(0, threads);
  }

  public KQueueEventLoopGroup(int nThreads, @Nullable ThreadFactory threads) {
    this(nThreads, threadsFrom(threads));
  }

  public KQueueEventLoopGroup(int nThreads, @Nullable Executor executor) {
    super(nThreads, executor, KQueueIoHandler.newFactory());
  }
}
