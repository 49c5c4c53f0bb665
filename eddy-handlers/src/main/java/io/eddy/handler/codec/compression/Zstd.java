package io.eddy.handler.codec.compression;

import io.eddy.handler.codec.compression.internal.OptionalCodecs;
import org.jspecify.annotations.Nullable;

/**
 * Whether Zstd can be used. Eddy has no codec for it: that takes the bridge, Netty's compression
 * jar and zstd-jni. Any thread may call it.
 */
public final class Zstd {
  @SuppressWarnings("StaticAssignmentOfThrowable") // A native library is loaded only once.
  private static final @Nullable Throwable CAUSE =
      OptionalCodecs.absence("ZstdEncoder", "com.github.luben.zstd.util.Native", "load");

  private Zstd() {}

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
