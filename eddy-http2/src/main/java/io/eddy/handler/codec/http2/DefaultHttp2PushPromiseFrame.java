package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2PushPromiseFrame}. */
public final class DefaultHttp2PushPromiseFrame extends AbstractHttp2StreamFrame
    implements Http2PushPromiseFrame {
  private final Http2Headers headers;
  private final int padding;
  private @Nullable Http2FrameStream pushStream;

  public DefaultHttp2PushPromiseFrame(Http2Headers headers) {
    this(headers, 0);
  }

  public DefaultHttp2PushPromiseFrame(Http2Headers headers, int padding) {
    this.headers = requireNonNull(headers, "headers");
    this.padding = padding;
  }

  @Override
  public String name() {
    return "PUSH_PROMISE_FRAME";
  }

  @Override
  public DefaultHttp2PushPromiseFrame stream(@Nullable Http2FrameStream stream) {
    super.stream(stream);
    return this;
  }

  @Override
  public Http2Headers http2Headers() {
    return headers;
  }

  @Override
  public int padding() {
    return padding;
  }

  @Override
  public Http2StreamFrame pushStream(Http2FrameStream stream) {
    pushStream = stream;
    return this;
  }

  @Override
  public @Nullable Http2FrameStream pushStream() {
    return pushStream;
  }

  @Override
  public int promisedStreamId() {
    return pushStream == null ? -1 : pushStream.id();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2PushPromiseFrame that
        && super.equals(other)
        && headers.equals(that.headers)
        && padding == that.padding;
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), headers, padding);
  }

  @Override
  public String toString() {
    return "DefaultHttp2PushPromiseFrame(stream=%s, headers=%s, padding=%s)"
        .formatted(stream(), headers, padding);
  }
}
