package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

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
  private int maxHeaderCount = 2048;
  private int maxChunkSize = HttpObjectDecoder.DEFAULT_MAX_CHUNK_SIZE;

  private int initialBufferSize = HttpObjectDecoder.DEFAULT_INITIAL_BUFFER_SIZE;
  private boolean chunkedSupported = HttpObjectDecoder.DEFAULT_CHUNKED_SUPPORTED;
  private boolean allowPartialChunks = HttpObjectDecoder.DEFAULT_ALLOW_PARTIAL_CHUNKS;
  private boolean useRfc9112TransferEncoding = true;
  private HttpHeadersFactory headersFactory = DefaultHttpHeadersFactory.headersFactory();
  private HttpHeadersFactory trailersFactory = DefaultHttpHeadersFactory.trailersFactory();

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

  /** The most headers, and again trailers. Default: 2,048. */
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

  public int getInitialBufferSize() {
    return initialBufferSize;
  }

  /** The most room that a connection's first head starts with. It grows as needed. Default: 512. */
  public HttpDecoderConfig setInitialBufferSize(int bytes) {
    initialBufferSize = Checks.positive(bytes, "initialBufferSize");
    return this;
  }

  public boolean isChunkedSupported() {
    return chunkedSupported;
  }

  /** False makes a chunked message a bad one, and a server answers it with 501. Default: true. */
  public HttpDecoderConfig setChunkedSupported(boolean supported) {
    chunkedSupported = supported;
    return this;
  }

  public boolean isAllowPartialChunks() {
    return allowPartialChunks;
  }

  /** False holds a chunk back until it is whole, or fills the largest content. Default: true. */
  public HttpDecoderConfig setAllowPartialChunks(boolean allow) {
    allowPartialChunks = allow;
    return this;
  }

  public boolean isUseRfc9112TransferEncoding() {
    return useRfc9112TransferEncoding;
  }

  /**
   * False reads {@code Transfer-Encoding} in an HTTP/1.0 request, and beside a {@code
   * Content-Length}, which is dropped. Such a request is given {@code Connection: close}, and one
   * behind it is refused, as a proxy in front may see another end to it. Default: true.
   */
  public HttpDecoderConfig setUseRfc9112TransferEncoding(boolean use) {
    useRfc9112TransferEncoding = use;
    return this;
  }

  public HttpHeadersFactory getHeadersFactory() {
    return headersFactory;
  }

  /** Makes each message's headers. What it throws for a field makes the message a bad one. */
  public HttpDecoderConfig setHeadersFactory(HttpHeadersFactory factory) {
    headersFactory = requireNonNull(factory, "factory");
    return this;
  }

  public HttpHeadersFactory getTrailersFactory() {
    return trailersFactory;
  }

  /** Makes the trailers of each chunked body that has some. */
  public HttpDecoderConfig setTrailersFactory(HttpHeadersFactory factory) {
    trailersFactory = requireNonNull(factory, "factory");
    return this;
  }

  /**
   * Replaces both factories. False lets names hold any visible character, and values any but NUL,
   * CR and LF. What could move a message's end is refused all the same. Default: true.
   */
  public HttpDecoderConfig setValidateHeaders(boolean validate) {
    headersFactory =
        trailersFactory = DefaultHttpHeadersFactory.headersFactory().withValidation(validate);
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

  /** Whether to read what the grammar does not allow, as long as the message's end is clear. */
  boolean isLenient(boolean inResponse) {
    return inResponse && takesBareLf(true);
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
    try {
      return (HttpDecoderConfig) super.clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
