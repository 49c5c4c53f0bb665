package io.eddy.channel;

import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.internal.socket.SocketBase;
import io.eddy.util.concurrent.DefaultThreadFactory;
import io.eddy.util.concurrent.RejectedExecutionHandlers;
import io.eddy.util.concurrent.ThreadPerTaskExecutor;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * One thread for tasks, timers and promises, on which blocking is not reported. It has no driver and no write budget, and its shutdown closes no channel. So it can serve local channels only, and a {@link DefaultEventLoopGroup} serves them better. Any thread may call it.
 */
public class DefaultEventLoop extends SingleThreadEventLoop {
  public DefaultEventLoop() {
    this((EventLoopGroup) null);
  }

  public DefaultEventLoop(ThreadFactory threads) {
    this(null, threads);
  }

  public DefaultEventLoop(Executor threadSource) {
    this(null, threadSource);
  }

  public DefaultEventLoop(@Nullable EventLoopGroup parent) {
    this(parent, new DefaultThreadFactory(DefaultEventLoop.class));
  }

  public DefaultEventLoop(@Nullable EventLoopGroup parent, ThreadFactory threads) {
    this(parent, new ThreadPerTaskExecutor(threads));
  }

  public DefaultEventLoop(@Nullable EventLoopGroup parent, Executor threadSource) {
    super(parent, threadSource, Integer.MAX_VALUE, RejectedExecutionHandlers.reject());
  }

  @Override
  public ChannelFuture register(Channel channel, ChannelPromise promise) {
    if (channel instanceof SocketBase)
      return promise.setFailure(new IllegalStateException("A DefaultEventLoop has no driver for " + channel + ". Use EventLoopGroup.create()."));
    return BaseChannel.register(channel, this, promise);
  }

  /** Runs the task behind those that are waiting. */
  @Override
  public void executeAfterEventLoopIteration(Runnable task) {
    execute(task);
  }

  /** Always -1: it does not count them. */
  @Override
  public int registeredChannels() {
    return -1;
  }
}
