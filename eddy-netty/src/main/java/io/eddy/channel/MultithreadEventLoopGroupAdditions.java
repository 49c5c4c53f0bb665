package io.eddy.channel;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.util.internal.SystemPropertyUtil;

/** Reads {@code io.netty.eventLoopThreads} if Eddy's property is not set. */
@AddsTo(MultithreadEventLoopGroup.class)
final class MultithreadEventLoopGroupAdditions {
  private MultithreadEventLoopGroupAdditions() {}

  @Replaces
  static int defaultSize() {
    int own = ownDefaultSize();
    return SystemPropertyUtil.contains("io.eddy.eventLoopThreads")
        ? own
        : Math.max(1, SystemPropertyUtil.getInt("io.netty.eventLoopThreads", own));
  }

  private static native int ownDefaultSize();
}
