package io.eddy.channel.local;

import io.eddy.channel.MultiThreadIoEventLoopGroup;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Loops for local channels. A size of 0 means one for each processor. Any thread may call it. */
public class LocalEventLoopGroup extends MultiThreadIoEventLoopGroup {
  public LocalEventLoopGroup() {
    this(0);
  }

  public LocalEventLoopGroup(int nThreads) {
    this(nThreads, null);
  }

  public LocalEventLoopGroup(@Nullable ThreadFactory threads) {
    this(0, threads);
  }

  public LocalEventLoopGroup(int nThreads, @Nullable ThreadFactory threads) {
    super(nThreads, threads, LocalIoHandler.newFactory());
  }
}
