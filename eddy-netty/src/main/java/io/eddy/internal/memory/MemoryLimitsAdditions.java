package io.eddy.internal.memory;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;

/** Lets {@code io.netty.maxDirectMemory} lower the JVM's limit. */
@AddsTo(MemoryLimits.class)
final class MemoryLimitsAdditions {
  private MemoryLimitsAdditions() {}

  private static final long NETTY_LIMIT = Long.getLong("io.netty.maxDirectMemory", -1);

  @Replaces
  public static long direct() {
    return NETTY_LIMIT > 0 ? Math.min(NETTY_LIMIT, ownDirect()) : ownDirect();
  }

  private static native long ownDirect();
}
