package io.eddy.channel;

import io.eddy.bridge.build.AddsTo;
import io.eddy.channel.epoll.EpollIoHandle;
import io.eddy.channel.local.LocalIoHandle;
import io.eddy.channel.nio.NioEventLoop;
import io.eddy.channel.nio.NioIoHandle;
import io.eddy.channel.uring.IoUring;
import io.eddy.channel.uring.IoUringIoHandle;

/**
 * Tells a framework which channel classes to use with a group. Any would work, but a loop on the
 * selector answers for the {@code Nio} ones, and a loop on a Linux driver for those of both Linux
 * drivers.
 */
@AddsTo(IoEventLoopGroup.class)
interface IoEventLoopGroupAdditions extends IoEventLoopGroup {
  default boolean isCompatible(Class<? extends IoHandle> type) {
    return type == LocalIoHandle.class || servesPackageOf(type);
  }

  default boolean isIoType(Class<? extends IoHandler> type) {
    return servesPackageOf(type);
  }

  private boolean servesPackageOf(Class<?> type) {
    String name = type.getPackageName();
    if (iterator().next() instanceof NioEventLoop)
      return name.equals(NioIoHandle.class.getPackageName());
    return name.equals(EpollIoHandle.class.getPackageName())
        || (name.equals(IoUringIoHandle.class.getPackageName()) && IoUring.isAvailable());
  }
}
