package io.eddy.util;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.SystemPropertyUtil;

/** Lets a framework or {@code io.netty.availableProcessors} set the processor count. */
@AddsTo(NettyRuntime.class)
final class NettyRuntimeAdditions {
  private static volatile int chosenProcessors;

  private NettyRuntimeAdditions() {}

  /** Sets the count for groups that are made from now on. */
  public static void setAvailableProcessors(int count) {
    chosenProcessors = Checks.positive(count, "availableProcessors");
  }

  @Replaces
  public static int availableProcessors() {
    int chosen = chosenProcessors;
    return chosen > 0
        ? chosen
        : SystemPropertyUtil.getInt("io.netty.availableProcessors", ownAvailableProcessors());
  }

  private static native int ownAvailableProcessors();
}
