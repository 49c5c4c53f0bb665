package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A whole request, which owns its buffer. One thread at a time may use it, and its last user
 * releases it.
 */
public class DefaultFullHttpRequest extends DefaultHttpRequest implements FullHttpRequest {
  private final ByteBuf content;
  private final HttpHeaders trailers;

  public DefaultFullHttpRequest(HttpVersion version, HttpMethod method, String uri) {
    this(version, method, uri, Unpooled.buffer(0));
  }

  public DefaultFullHttpRequest(
      HttpVersion version, HttpMethod method, String uri, ByteBuf content) {
    this(version, method, uri, content, true);
  }

  public DefaultFullHttpRequest(
      HttpVersion version,
      HttpMethod method,
      String uri,
      ByteBuf content,
      boolean validateHeaders) {
    this(
        version,
        method,
        uri,
        content,
        new DefaultHttpHeaders(validateHeaders),
        new DefaultHttpHeaders(validateHeaders));
  }

  public DefaultFullHttpRequest(
      HttpVersion version,
      HttpMethod method,
      String uri,
      ByteBuf content,
      HttpHeadersFactory headers,
      HttpHeadersFactory trailers) {
    this(version, method, uri, content, headers.newHeaders(), trailers.newHeaders());
  }

  public DefaultFullHttpRequest(
      HttpVersion version,
      HttpMethod method,
      String uri,
      ByteBuf content,
      HttpHeaders headers,
      HttpHeaders trailers) {
    super(version, method, uri, headers);
    this.content = requireNonNull(content, "content");
    this.trailers = requireNonNull(trailers, "trailers");
  }

  @Override
  public HttpHeaders trailingHeaders() {
    return trailers;
  }

  @Override
  public FullHttpRequest replace(ByteBuf content) {
    var other =
        new DefaultFullHttpRequest(
            protocolVersion(), method(), uri(), content, headers().copy(), trailers.copy());
    other.setDecoderResult(decoderResult());
    other.takePlaceOf(this);
    return other;
  }

  @Override
  public FullHttpRequest setProtocolVersion(HttpVersion version) {
    return (FullHttpRequest) super.setProtocolVersion(version);
  }

  @Override
  public FullHttpRequest setMethod(HttpMethod method) {
    return (FullHttpRequest) super.setMethod(method);
  }

  @Override
  public FullHttpRequest setUri(String uri) {
    return (FullHttpRequest) super.setUri(uri);
  }

  @Override
  public FullHttpRequest copy() {
    return replace(content().copy());
  }

  @Override
  public FullHttpRequest duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public FullHttpRequest retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public FullHttpRequest retain() {
    content.retain();
    return this;
  }

  @Override
  public FullHttpRequest retain(int increment) {
    content.retain(increment);
    return this;
  }

  @Override
  public FullHttpRequest touch() {
    content.touch();
    return this;
  }

  @Override
  public FullHttpRequest touch(@Nullable Object hint) {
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
    return other instanceof DefaultFullHttpRequest that
        && super.equals(that)
        && content.equals(that.content)
        && trailers.equals(that.trailers);
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), trailers);
  }
}
