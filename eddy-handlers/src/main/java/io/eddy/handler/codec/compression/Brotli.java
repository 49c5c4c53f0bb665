package io.eddy.handler.codec.compression;

import io.eddy.handler.codec.compression.internal.OptionalCodecs;
import org.jspecify.annotations.Nullable;

/**
 * Whether Brotli can be used. Eddy has no codec for it: that takes the bridge, Netty's compression
 * jar and brotli4j. Any thread may call it.
 */
public final class Brotli {
  @SuppressWarnings("StaticAssignmentOfThrowable") // A native library is loaded only once.
  private static final @Nullable Throwable CAUSE =
      OptionalCodecs.absence(
          "BrotliEncoder", "com.aayushatharva.brotli4j.Brotli4jLoader", "ensureAvailability");

  private Brotli() {}

  public static boolean isAvailable() {
    return CAUSE == null;
  }

  /** Throws the {@link #cause}, if there is one. */
  public static void ensureAvailability() throws Throwable {
    if (CAUSE != null) throw CAUSE;
  }

  /** Why it is not available, or null if it is. */
  public static @Nullable Throwable cause() {
    return CAUSE;
  }
}
