package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2HeadersFrame}. Leave its headers alone until its write has ended. */
public final class DefaultHttp2HeadersFrame extends AbstractHttp2StreamFrame
    implements Http2HeadersFrame {
  private final Http2Headers headers;
  private final boolean endStream;
  private final int padding;

  public DefaultHttp2HeadersFrame(Http2Headers headers) {
    this(headers, false);
  }

  public DefaultHttp2HeadersFrame(Http2Headers headers, boolean endStream) {
    this(headers, endStream, 0);
  }

  public DefaultHttp2HeadersFrame(Http2Headers headers, boolean endStream, int padding) {
    Http2CodecUtil.verifyPadding(padding);
    this.headers = requireNonNull(headers, "headers");
    this.endStream = endStream;
    this.padding = padding;
  }

  @Override
  public String name() {
    return "HEADERS";
  }

  @Override
  public DefaultHttp2HeadersFrame stream(@Nullable Http2FrameStream stream) {
    super.stream(stream);
    return this;
  }

  @Override
  public Http2Headers headers() {
    return headers;
  }

  @Override
  public boolean isEndStream() {
    return endStream;
  }

  @Override
  public int padding() {
    return padding;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2HeadersFrame that
        && super.equals(other)
        && headers.equals(that.headers)
        && endStream == that.endStream
        && padding == that.padding;
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), headers, endStream, padding);
  }

  @Override
  public String toString() {
    return "DefaultHttp2HeadersFrame(stream=%s, headers=%s, endStream=%s, padding=%s)"
        .formatted(stream(), headers, endStream, padding);
  }
}
