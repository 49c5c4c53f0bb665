package io.eddy.internal.memory;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import org.jspecify.annotations.Nullable;

/** Reads Netty's names for the leak-detection level. */
@AddsTo(Leaks.class)
final class LeaksAdditions {
  private LeaksAdditions() {}

  @Replaces
  static @Nullable String levelProperty() {
    String own = ownLevelProperty();
    return own != null
        ? own
        : System.getProperty(
            "io.netty.leakDetection.level", System.getProperty("io.netty.leakDetectionLevel"));
  }

  private static native @Nullable String ownLevelProperty();
}
