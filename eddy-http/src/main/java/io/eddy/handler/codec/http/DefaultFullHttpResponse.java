package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A whole response, which owns its buffer. One thread at a time may use it, and its last user
 * releases it.
 */
public class DefaultFullHttpResponse extends DefaultHttpResponse implements FullHttpResponse {
  private final ByteBuf content;

  /** Made when they are first asked for, as few responses have any. */
  private @Nullable HttpHeaders trailers;

  public DefaultFullHttpResponse(HttpVersion version, HttpResponseStatus status) {
    this(version, status, Unpooled.buffer(0));
  }

  public DefaultFullHttpResponse(HttpVersion version, HttpResponseStatus status, ByteBuf content) {
    super(version, status);
    this.content = requireNonNull(content, "content");
  }

  public DefaultFullHttpResponse(
      HttpVersion version, HttpResponseStatus status, ByteBuf content, boolean validateHeaders) {
    this(
        version,
        status,
        content,
        new DefaultHttpHeaders(validateHeaders),
        new DefaultHttpHeaders(validateHeaders));
  }

  public DefaultFullHttpResponse(
      HttpVersion version,
      HttpResponseStatus status,
      ByteBuf content,
      HttpHeadersFactory headers,
      HttpHeadersFactory trailers) {
    this(version, status, content, headers.newHeaders(), trailers.newHeaders());
  }

  public DefaultFullHttpResponse(
      HttpVersion version,
      HttpResponseStatus status,
      ByteBuf content,
      HttpHeaders headers,
      HttpHeaders trailers) {
    super(version, status, headers);
    this.content = requireNonNull(content, "content");
    this.trailers = requireNonNull(trailers, "trailers");
  }

  @Override
  public FullHttpResponse replace(ByteBuf content) {
    HttpHeaders copied = trailers == null ? new DefaultHttpHeaders() : trailers.copy();
    var other =
        new DefaultFullHttpResponse(protocolVersion(), status(), content, headers().copy(), copied);
    other.setDecoderResult(decoderResult());
    return other;
  }

  @Override
  public HttpHeaders trailingHeaders() {
    if (trailers == null) trailers = new DefaultHttpHeaders();
    return trailers;
  }

  @Override
  public FullHttpResponse setProtocolVersion(HttpVersion version) {
    return (FullHttpResponse) super.setProtocolVersion(version);
  }

  @Override
  public FullHttpResponse setStatus(HttpResponseStatus status) {
    return (FullHttpResponse) super.setStatus(status);
  }

  @Override
  public FullHttpResponse copy() {
    return replace(content().copy());
  }

  @Override
  public FullHttpResponse duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public FullHttpResponse retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public FullHttpResponse retain() {
    content.retain();
    return this;
  }

  @Override
  public FullHttpResponse retain(int increment) {
    content.retain(increment);
    return this;
  }

  @Override
  public FullHttpResponse touch() {
    content.touch();
    return this;
  }

  @Override
  public FullHttpResponse touch(@Nullable Object hint) {
    content.touch(hint);
    return this;
  }

  @Override
  public ByteBuf content() {
    return ByteBufUtil.ensureAccessible(content);
  }

  @Override
  public int refCnt() {
    return content.refCnt();
  }

  @Override
  public boolean release() {
    return content.release();
  }

  @Override
  public boolean release(int decrement) {
    return content.release(decrement);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultFullHttpResponse that
        && super.equals(that)
        && content.equals(that.content)
        && trailingHeaders().equals(that.trailingHeaders());
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), trailingHeaders());
  }
}
