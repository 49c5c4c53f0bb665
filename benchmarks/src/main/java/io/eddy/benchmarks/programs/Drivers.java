package io.eddy.benchmarks.programs;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.SelectStrategy;
import io.eddy.channel.SelectStrategyFactory;
import io.eddy.channel.epoll.EpollIoHandler;
import io.eddy.channel.epoll.EpollServerSocketChannel;
import io.eddy.channel.nio.NioIoHandler;
import io.eddy.channel.socket.nio.NioServerSocketChannel;
import io.eddy.channel.uring.IoUringIoHandler;
import io.eddy.channel.uring.IoUringServerSocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.util.function.BooleanSupplier;

/** Eddy's drivers by name, with default settings. */
final class Drivers {
  private Drivers() {}

  /** A driver whose name ends in "-busy" polls without sleeping while {@code spin} holds. */
  static IoHandlerFactory factory(String driver, BooleanSupplier spin) {
    return switch (driver) {
      case "io_uring" -> IoUringIoHandler.newFactory();
      case "epoll" -> EpollIoHandler.newFactory();
      case "nio" -> NioIoHandler.newFactory();
      case "io_uring-busy" -> IoUringIoHandler.newFactory(busyWhile(spin));
      case "epoll-busy" -> EpollIoHandler.newFactory(busyWhile(spin));
      case "nio-busy" -> NioIoHandler.newFactory(SelectorProvider.provider(), busyWhile(spin));
      default -> throw new IllegalArgumentException("Eddy has no driver " + driver);
    };
  }

  static ServerBootstrap bootstrap(String driver) {
    var bootstrap = new ServerBootstrap();
    if (driver.startsWith("nio")) return bootstrap.channel(NioServerSocketChannel.class);
    if (driver.startsWith("epoll")) return bootstrap.channel(EpollServerSocketChannel.class);
    return bootstrap.channel(IoUringServerSocketChannel.class);
  }

  private static SelectStrategyFactory busyWhile(BooleanSupplier spin) {
    return () -> (_, _) -> spin.getAsBoolean() ? SelectStrategy.BUSY_WAIT : SelectStrategy.SELECT;
  }
}
