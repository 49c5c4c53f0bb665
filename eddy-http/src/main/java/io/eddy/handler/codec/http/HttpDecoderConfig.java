package io.eddy.handler.codec.http;

import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * The limits and rules of a decoder, which reads them when it is made. One thread at a time may use
 * it.
 */
public final class HttpDecoderConfig implements Cloneable {
  /** Keeps the sum of two limits within an array's range. */
  private static final int CEILING = 1 << 28;

  private int maxInitialLineLength = HttpObjectDecoder.DEFAULT_MAX_INITIAL_LINE_LENGTH;
  private int maxHeaderSize = HttpObjectDecoder.DEFAULT_MAX_HEADER_SIZE;
  private int maxHeaderCount = 256;
  private int maxChunkSize = HttpObjectDecoder.DEFAULT_MAX_CHUNK_SIZE;

  // Null leaves requests strict and responses lenient.
  private @Nullable Boolean strictLineParsing;
  private @Nullable Boolean allowDuplicateContentLengths;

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

  /** What applies to requests. */
  public boolean isStrictLineParsing() {
    return !takesBareLf(false);
  }

  /**
   * True holds the lines of responses to the grammar too. False lets the head of a request end its
   * lines with a bare LF. By default requests are strict, and responses are not.
   */
  public HttpDecoderConfig setStrictLineParsing(boolean strict) {
    strictLineParsing = strict;
    return this;
  }

  boolean takesBareLf(boolean inResponse) {
    return strictLineParsing == null ? inResponse : !strictLineParsing;
  }

  /** What applies to requests. */
  public boolean isAllowDuplicateContentLengths() {
    return takesRepeatedLength(false);
  }

  /** Whether one length may be stated several times. By default only in a response. */
  public HttpDecoderConfig setAllowDuplicateContentLengths(boolean allow) {
    allowDuplicateContentLengths = allow;
    return this;
  }

  boolean takesRepeatedLength(boolean inResponse) {
    return allowDuplicateContentLengths == null ? inResponse : allowDuplicateContentLengths;
  }

  @Override
  public HttpDecoderConfig clone() {
    HttpDecoderConfig copy = of(maxInitialLineLength, maxHeaderSize, maxChunkSize);
    copy.strictLineParsing = strictLineParsing;
    copy.allowDuplicateContentLengths = allowDuplicateContentLengths;
    return copy.setMaxHeaderCount(maxHeaderCount);
  }
}
