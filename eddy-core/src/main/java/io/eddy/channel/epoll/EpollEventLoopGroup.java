package io.eddy.channel.epoll;

import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.SelectStrategyFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Loops on epoll. A size of 0 means one for each processor. Any thread may call it. */
public final class EpollEventLoopGroup extends MultiThreadIoEventLoopGroup {
  public EpollEventLoopGroup() {
    this(0);
  }

  public EpollEventLoopGroup(int nThreads) {
    this(nThreads, (Executor) null);
  }

  public EpollEventLoopGroup(@Nullable ThreadFactory threads) {
    this(0, threads);
  }

  public EpollEventLoopGroup(int nThreads, @Nullable ThreadFactory threads) {
    this(nThreads, threadsFrom(threads));
  }

  public EpollEventLoopGroup(int nThreads, @Nullable Executor executor) {
    this(nThreads, executor, DefaultSelectStrategyFactory.INSTANCE);
  }

  public EpollEventLoopGroup(
      int nThreads, @Nullable ThreadFactory threads, SelectStrategyFactory strategies) {
    this(nThreads, threadsFrom(threads), strategies);
  }

  public EpollEventLoopGroup(
      int nThreads, @Nullable Executor executor, SelectStrategyFactory strategies) {
    super(nThreads, executor, EpollIoHandler.newFactory(strategies));
  }
}
