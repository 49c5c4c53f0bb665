package io.eddy.handler.codec.http;

import io.eddy.util.internal.Checks;

/** The limits of a decoder, which reads them when it is made. One thread at a time may use it. */
public final class HttpDecoderConfig implements Cloneable {
  /** Keeps the sum of two limits within an array's range. */
  private static final int CEILING = 1 << 28;

  private int maxInitialLineLength = HttpObjectDecoder.DEFAULT_MAX_INITIAL_LINE_LENGTH;
  private int maxHeaderSize = HttpObjectDecoder.DEFAULT_MAX_HEADER_SIZE;
  private int maxHeaderCount = 256;
  private int maxChunkSize = HttpObjectDecoder.DEFAULT_MAX_CHUNK_SIZE;

  public HttpDecoderConfig() {}

  static HttpDecoderConfig of(int maxInitialLineLength, int maxHeaderSize, int maxChunkSize) {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(maxInitialLineLength)
        .setMaxHeaderSize(maxHeaderSize)
        .setMaxChunkSize(maxChunkSize);
  }

  public int getMaxInitialLineLength() {
    return maxInitialLineLength;
  }

  /** The longest start line or chunk-size line, in bytes. Default: 16 KiB. */
  public HttpDecoderConfig setMaxInitialLineLength(int bytes) {
    maxInitialLineLength = Math.min(CEILING, Checks.positive(bytes, "maxInitialLineLength"));
    return this;
  }

  public int getMaxHeaderSize() {
    return maxHeaderSize;
  }

  /** The most bytes of headers, and again of trailers, line ends included. Default: 64 KiB. */
  public HttpDecoderConfig setMaxHeaderSize(int bytes) {
    maxHeaderSize = Math.min(CEILING, Checks.positive(bytes, "maxHeaderSize"));
    return this;
  }

  public int getMaxHeaderCount() {
    return maxHeaderCount;
  }

  /** The most headers, and again trailers. Default: 256. */
  public HttpDecoderConfig setMaxHeaderCount(int count) {
    maxHeaderCount = Checks.positive(count, "maxHeaderCount");
    return this;
  }

  public int getMaxChunkSize() {
    return maxChunkSize;
  }

  /** The largest {@link HttpContent}; a longer body comes in several. Default: 64 KiB. */
  public HttpDecoderConfig setMaxChunkSize(int bytes) {
    maxChunkSize = Checks.positive(bytes, "maxChunkSize");
    return this;
  }

  @Override
  public HttpDecoderConfig clone() {
    return of(maxInitialLineLength, maxHeaderSize, maxChunkSize).setMaxHeaderCount(maxHeaderCount);
  }
}
