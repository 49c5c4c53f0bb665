package io.eddy.handler.codec.compression;

/** The settings of the "gzip" coding. Immutable. */
public final class GzipOptions extends DeflateOptions {
  GzipOptions(int compressionLevel, int windowBits, int memLevel) {
    super(compressionLevel, windowBits, memLevel);
  }
}
