package io.eddy.internal.linux;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.util.internal.SystemPropertyUtil;
import org.jspecify.annotations.Nullable;

/** Lets {@code io.netty.transport.noNative} turn the Linux drivers off. */
@AddsTo(Availability.class)
final class AvailabilityAdditions {
  private AvailabilityAdditions() {}

  @Replaces
  public @Nullable Throwable cause() {
    return SystemPropertyUtil.getBoolean("io.netty.transport.noNative", false)
        ? new UnsupportedOperationException("-Dio.netty.transport.noNative is set")
        : ownCause();
  }

  private native @Nullable Throwable ownCause();
}
