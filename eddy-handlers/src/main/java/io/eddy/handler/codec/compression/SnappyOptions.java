package io.eddy.handler.codec.compression;

/** Asks for the "snappy" coding, which needs Netty's compression jar beside the bridge. */
public final class SnappyOptions implements CompressionOptions {
  public SnappyOptions() {}
}
