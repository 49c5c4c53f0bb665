package io.eddy.channel;

import io.eddy.util.concurrent.DefaultEventExecutorChooserFactory;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorChooserFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Loops on the driver that an {@link IoHandlerFactory} names. Any thread may call it. */
public class MultiThreadIoEventLoopGroup extends MultithreadEventLoopGroup
    implements IoEventLoopGroup {
  public MultiThreadIoEventLoopGroup(IoHandlerFactory factory) {
    this(0, factory);
  }

  public MultiThreadIoEventLoopGroup(int nThreads, IoHandlerFactory factory) {
    this(nThreads, (Executor) null, factory);
  }

  public MultiThreadIoEventLoopGroup(@Nullable ThreadFactory threads, IoHandlerFactory factory) {
    this(0, threads, factory);
  }

  public MultiThreadIoEventLoopGroup(@Nullable Executor executor, IoHandlerFactory factory) {
    this(0, executor, factory);
  }

  public MultiThreadIoEventLoopGroup(
      int nThreads, @Nullable ThreadFactory threads, IoHandlerFactory factory) {
    this(nThreads, threadsFrom(threads), factory);
  }

  public MultiThreadIoEventLoopGroup(
      int nThreads, @Nullable Executor executor, IoHandlerFactory factory) {
    this(nThreads, executor, DefaultEventExecutorChooserFactory.INSTANCE, factory);
  }

  public MultiThreadIoEventLoopGroup(
      int nThreads,
      @Nullable Executor executor,
      EventExecutorChooserFactory choosers,
      IoHandlerFactory factory) {
    super(
        nThreads,
        executor,
        choosers,
        (group, threads) -> factory.newLoop((IoEventLoopGroup) group, threads));
  }

  /** Calls {@link SingleThreadIoEventLoop#setIoRatio} on every loop. */
  public void setIoRatio(int ioRatio) {
    for (EventExecutor loop : this) ((SingleThreadIoEventLoop) loop).setIoRatio(ioRatio);
  }

  @Override
  public IoEventLoop next() {
    return (IoEventLoop) super.next();
  }
}
