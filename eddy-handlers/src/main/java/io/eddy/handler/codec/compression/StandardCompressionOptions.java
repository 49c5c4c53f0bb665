package io.eddy.handler.codec.compression;

/** Makes the settings of each coding. Any thread may call it. */
public final class StandardCompressionOptions {
  private StandardCompressionOptions() {}

  public static GzipOptions gzip() {
    return gzip(6, 15, 8);
  }

  public static GzipOptions gzip(int compressionLevel, int windowBits, int memLevel) {
    return new GzipOptions(compressionLevel, windowBits, memLevel);
  }

  public static DeflateOptions deflate() {
    return deflate(6, 15, 8);
  }

  public static DeflateOptions deflate(int compressionLevel, int windowBits, int memLevel) {
    return new DeflateOptions(compressionLevel, windowBits, memLevel);
  }

  public static BrotliOptions brotli() {
    return brotli(4, 22, BrotliMode.TEXT);
  }

  public static BrotliOptions brotli(int quality, int window, BrotliMode mode) {
    return new BrotliOptions(quality, window, mode);
  }

  public static ZstdOptions zstd() {
    return zstd(3, 64 << 10, Integer.MAX_VALUE);
  }

  public static ZstdOptions zstd(int compressionLevel, int blockSize, int maxEncodeSize) {
    return new ZstdOptions(compressionLevel, blockSize, maxEncodeSize);
  }

  public static SnappyOptions snappy() {
    return new SnappyOptions();
  }
}
