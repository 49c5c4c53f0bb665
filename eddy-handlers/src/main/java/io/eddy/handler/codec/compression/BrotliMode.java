package io.eddy.handler.codec.compression;

/** What Brotli expects its input to be. */
public enum BrotliMode {
  GENERIC,
  TEXT,
  FONT
}
