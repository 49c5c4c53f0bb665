package io.eddy.benchmarks.programs.netty;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SelectStrategy;
import io.netty.channel.SelectStrategyFactory;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.uring.IoUringAdaptiveBufferRingAllocator;
import io.netty.channel.uring.IoUringBufferRingConfig;
import io.netty.channel.uring.IoUringChannelOption;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringIoHandlerConfig;
import io.netty.channel.uring.IoUringServerSocketChannel;
import java.util.function.BooleanSupplier;

/** Netty's transports by name, and its io_uring with the buffer rings that users must ask for. */
final class Drivers {
  private static final short BUFFER_GROUP = 1;
  private static final int DEFAULT_MAX_EVENTS = 0;

  private Drivers() {}

  static IoHandlerFactory factory(String driver, BooleanSupplier spin) {
    return switch (driver) {
      case "io_uring" -> IoUringIoHandler.newFactory();
      case "io_uring-rings" -> IoUringIoHandler.newFactory(withBufferRings());
      case "epoll" -> EpollIoHandler.newFactory();
      case "epoll-busy" -> EpollIoHandler.newFactory(DEFAULT_MAX_EVENTS, busyWhile(spin));
      case "nio" -> NioIoHandler.newFactory();
      default -> throw new IllegalArgumentException("Netty has no transport " + driver);
    };
  }

  static ServerBootstrap bootstrap(String driver) {
    var bootstrap = new ServerBootstrap();
    if (driver.endsWith("-rings")) {
      bootstrap.childOption(IoUringChannelOption.IO_URING_BUFFER_GROUP_ID, BUFFER_GROUP);
    }
    if (driver.startsWith("nio")) return bootstrap.channel(NioServerSocketChannel.class);
    if (driver.startsWith("epoll")) return bootstrap.channel(EpollServerSocketChannel.class);
    return bootstrap.channel(IoUringServerSocketChannel.class);
  }

  private static IoUringIoHandlerConfig withBufferRings() {
    var buffers = IoUringBufferRingConfig.builder().bufferGroupId(BUFFER_GROUP);
    buffers.allocator(new IoUringAdaptiveBufferRingAllocator());
    buffers.bufferRingSize((short) 1024).batchSize(512);
    return new IoUringIoHandlerConfig().setRingSize(4096).setBufferRingConfig(buffers.build());
  }

  private static SelectStrategyFactory busyWhile(BooleanSupplier spin) {
    return () ->
        (poll, hasTasks) -> {
          if (hasTasks) return poll.get();
          return spin.getAsBoolean() ? SelectStrategy.BUSY_WAIT : SelectStrategy.SELECT;
        };
  }
}
