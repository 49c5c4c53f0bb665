package io.eddy.channel.uring;

import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.SelectStrategyFactory;
import io.eddy.internal.loop.ReactorFactory;
import io.eddy.internal.uring.UringDriver;
import io.eddy.util.internal.Checks;

/** Chooses io_uring for a {@link MultiThreadIoEventLoopGroup}. Any thread may call it. */
public final class IoUringIoHandler {
  private IoUringIoHandler() {}

  /** Throws {@link UnsatisfiedLinkError} if io_uring does not work here. */
  public static IoHandlerFactory newFactory() {
    return newFactory(DefaultSelectStrategyFactory.INSTANCE);
  }

  public static IoHandlerFactory newFactory(SelectStrategyFactory strategies) {
    IoUring.ensureAvailability();
    return ReactorFactory.of(UringDriver::new, strategies);
  }

  /** The driver sizes its own ring, so {@code ringSize} is only checked. */
  public static IoHandlerFactory newFactory(int ringSize) {
    Checks.positive(ringSize, "ringSize");
    return newFactory();
  }
}
