package io.eddy.handler.codec.compression;

import io.eddy.util.internal.Checks;

/** The settings of the "zstd" coding, which needs {@link Zstd}. Immutable. */
public class ZstdOptions implements CompressionOptions {
  private final int compressionLevel;
  private final int blockSize;
  private final int maxEncodeSize;

  ZstdOptions(int compressionLevel, int blockSize, int maxEncodeSize) {
    this.compressionLevel = Checks.between(compressionLevel, -(1 << 17), 22, "compressionLevel");
    this.blockSize = Checks.positive(blockSize, "blockSize");
    this.maxEncodeSize = Checks.positive(maxEncodeSize, "maxEncodeSize");
  }

  public int compressionLevel() {
    return compressionLevel;
  }

  public int blockSize() {
    return blockSize;
  }

  public int maxEncodeSize() {
    return maxEncodeSize;
  }
}
