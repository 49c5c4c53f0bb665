package io.eddy.channel;

import io.eddy.channel.epoll.Epoll;
import io.eddy.channel.epoll.EpollIoHandler;
import io.eddy.channel.nio.NioIoHandler;
import io.eddy.channel.uring.IoUring;
import io.eddy.channel.uring.IoUringIoHandler;
import io.eddy.internal.driver.Driver;
import io.eddy.internal.epoll.EpollDriver;
import io.eddy.internal.loop.ReactorFactory;
import io.eddy.internal.uring.UringDriver;
import io.eddy.util.internal.Log;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The drivers that a loop can run on, fastest first. */
public enum Transport {
  /** Linux's io_uring, which needs Linux 6.1 and {@code --enable-native-access}. */
  IO_URING("io_uring"),
  /** Linux's epoll, which needs {@code --enable-native-access}. */
  EPOLL("epoll"),
  /** The JDK's selector, which works everywhere. */
  NIO("nio");

  private static final AtomicBoolean HINTED = new AtomicBoolean();

  private final String label;

  Transport(String label) {
    this.label = label;
  }

  /**
   * The first that works here, except that epoll comes first before Linux 6.15, where an idle ring
   * counts as iowait. It never provokes the JVM's warning about native access.
   */
  public static Transport best() {
    if (IO_URING.isAvailable() && UringDriver.waitsAsIdle()) return IO_URING;
    if (EPOLL.isAvailable()) return EPOLL;
    if (EPOLL.unavailabilityCause() instanceof IllegalCallerException denied
        && !HINTED.getAndSet(true)) {
      new Log(Transport.class).info("Eddy is using the JDK selector. " + denied.getMessage());
    }
    return NIO;
  }

  /** For a group that names no driver. Its loops may differ, since sockets move between the two. */
  static IoHandlerFactory defaultFactory() {
    Transport best = best();
    return best == IO_URING
        ? ReactorFactory.of(Transport::ringOrEpoll, DefaultSelectStrategyFactory.INSTANCE)
        : best.newFactory();
  }

  private static Driver ringOrEpoll() throws IOException {
    try {
      return new UringDriver();
    } catch (IOException noRing) {
      Driver epoll = new EpollDriver();
      if (!HINTED.getAndSet(true))
        new Log(Transport.class).info("Some loops are using epoll. " + noRing.getMessage());
      return epoll;
    }
  }

  public boolean isAvailable() {
    return unavailabilityCause() == null;
  }

  /** Why the driver does not work here, or null if it does. */
  public @Nullable Throwable unavailabilityCause() {
    if (this == NIO) return null;
    return this == EPOLL ? Epoll.unavailabilityCause() : IoUring.unavailabilityCause();
  }

  /**
   * Returns what a {@link MultiThreadIoEventLoopGroup} needs to run on this driver.
   *
   * @throws UnsatisfiedLinkError if the driver does not work here
   */
  public IoHandlerFactory newFactory() {
    if (this == NIO) return NioIoHandler.newFactory();
    return this == EPOLL ? EpollIoHandler.newFactory() : IoUringIoHandler.newFactory();
  }

  @Override
  public String toString() {
    return label;
  }
}
