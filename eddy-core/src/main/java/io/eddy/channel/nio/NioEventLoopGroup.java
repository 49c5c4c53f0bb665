package io.eddy.channel.nio;

import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.SelectStrategyFactory;
import io.eddy.util.concurrent.DefaultEventExecutorChooserFactory;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorChooserFactory;
import java.nio.channels.spi.SelectorProvider;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Loops on the JDK's selector. A size of 0 means one for each processor. Any thread may call it.
 */
public class NioEventLoopGroup extends MultiThreadIoEventLoopGroup {
  public NioEventLoopGroup() {
    this(0);
  }

  public NioEventLoopGroup(int nThreads) {
    this(nThreads, (Executor) null);
  }

  public NioEventLoopGroup(@Nullable ThreadFactory threads) {
    this(0, threads);
  }

  public NioEventLoopGroup(int nThreads, @Nullable ThreadFactory threads) {
    this(nThreads, threadsFrom(threads));
  }

  public NioEventLoopGroup(int nThreads, @Nullable Executor executor) {
    this(nThreads, executor, SelectorProvider.provider());
  }

  public NioEventLoopGroup(
      int nThreads, @Nullable ThreadFactory threads, SelectorProvider provider) {
    this(nThreads, threadsFrom(threads), provider);
  }

  public NioEventLoopGroup(int nThreads, @Nullable Executor executor, SelectorProvider provider) {
    this(nThreads, executor, provider, DefaultSelectStrategyFactory.INSTANCE);
  }

  public NioEventLoopGroup(
      int nThreads,
      @Nullable ThreadFactory threads,
      SelectorProvider provider,
      SelectStrategyFactory strategies) {
    this(nThreads, threadsFrom(threads), provider, strategies);
  }

  public NioEventLoopGroup(
      int nThreads,
      @Nullable Executor executor,
      SelectorProvider provider,
      SelectStrategyFactory strategies) {
    this(nThreads, executor, DefaultEventExecutorChooserFactory.INSTANCE, provider, strategies);
  }

  public NioEventLoopGroup(
      int nThreads,
      @Nullable Executor executor,
      EventExecutorChooserFactory choosers,
      SelectorProvider provider,
      SelectStrategyFactory strategies) {
    super(nThreads, executor, choosers, NioIoHandler.newFactory(provider, strategies));
  }

  /** Calls {@link NioEventLoop#rebuildSelector} on every loop. */
  public void rebuildSelectors() {
    for (EventExecutor member : this) {
      if (member instanceof NioEventLoop loop) loop.rebuildSelector(); // A simulated one has none.
    }
  }
}
