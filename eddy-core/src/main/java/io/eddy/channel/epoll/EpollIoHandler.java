package io.eddy.channel.epoll;

import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.SelectStrategyFactory;
import io.eddy.internal.epoll.EpollDriver;
import io.eddy.internal.loop.ReactorFactory;
import io.eddy.util.internal.Checks;

/** Chooses epoll for a {@link MultiThreadIoEventLoopGroup}. Any thread may call it. */
public final class EpollIoHandler {
  private EpollIoHandler() {}

  /** Throws {@link UnsatisfiedLinkError} if epoll does not work here. */
  public static IoHandlerFactory newFactory() {
    return newFactory(DefaultSelectStrategyFactory.INSTANCE);
  }

  public static IoHandlerFactory newFactory(SelectStrategyFactory strategies) {
    Epoll.ensureAvailability();
    return ReactorFactory.of(EpollDriver::new, strategies);
  }

  /** The driver sizes its own batches, so {@code maxEvents} is only checked. */
  public static IoHandlerFactory newFactory(int maxEvents, SelectStrategyFactory strategies) {
    Checks.notNegative(maxEvents, "maxEvents");
    return newFactory(strategies);
  }
}
