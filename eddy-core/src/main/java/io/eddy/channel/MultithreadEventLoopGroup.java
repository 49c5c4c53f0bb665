package io.eddy.channel;

import io.eddy.util.NettyRuntime;
import io.eddy.util.concurrent.EventExecutorChooserFactory;
import io.eddy.util.concurrent.MultithreadEventExecutorGroup;
import io.eddy.util.concurrent.internal.StandIns;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A fixed number of loops. A size of 0 means one for each processor. Any thread may call it. */
public abstract class MultithreadEventLoopGroup extends MultithreadEventExecutorGroup
    implements EventLoopGroup {
  protected MultithreadEventLoopGroup(
      int size,
      @Nullable Executor threadSource,
      EventExecutorChooserFactory choosers,
      MemberFactory factory) {
    super(size == 0 ? defaultSize() : size, threadSource, choosers, factory);
  }

  private static int defaultSize() {
    StandIns standIns = StandIns.current();
    int processors = standIns == null ? NettyRuntime.availableProcessors() : standIns.processors();
    return Integer.getInteger("io.eddy.eventLoopThreads", processors);
  }

  @Override
  public EventLoop next() {
    return (EventLoop) super.next();
  }
}
