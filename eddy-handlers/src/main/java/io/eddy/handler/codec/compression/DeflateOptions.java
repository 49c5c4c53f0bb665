package io.eddy.handler.codec.compression;

import io.eddy.util.internal.Checks;

/** The settings of the "deflate" coding. Immutable. */
public class DeflateOptions implements CompressionOptions {
  private final int compressionLevel;
  private final int windowBits;
  private final int memLevel;

  DeflateOptions(int compressionLevel, int windowBits, int memLevel) {
    this.compressionLevel = Checks.between(compressionLevel, 0, 9, "compressionLevel");
    this.windowBits = Checks.between(windowBits, 9, 15, "windowBits");
    this.memLevel = Checks.between(memLevel, 1, 9, "memLevel");
  }

  public int compressionLevel() {
    return compressionLevel;
  }

  public int windowBits() {
    return windowBits;
  }

  public int memLevel() {
    return memLevel;
  }
}
