package io.eddy.handler.codec.compression;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Checks;

/** The settings of the "br" coding, which needs {@link Brotli}. Immutable. */
public final class BrotliOptions implements CompressionOptions {
  private final int quality;
  private final int window;
  private final BrotliMode mode;

  BrotliOptions(int quality, int window, BrotliMode mode) {
    this.quality = Checks.between(quality, 0, 11, "quality");
    this.window = Checks.between(window, 10, 24, "window");
    this.mode = requireNonNull(mode, "mode");
  }

  public int quality() {
    return quality;
  }

  public int window() {
    return window;
  }

  public BrotliMode mode() {
    return mode;
  }
}
