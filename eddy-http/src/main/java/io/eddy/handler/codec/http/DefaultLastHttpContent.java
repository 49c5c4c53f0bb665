package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/**
 * The last piece of a body, and its trailers, which are sent only if the body is chunked. One
 * thread at a time may use it, and its last user releases it.
 */
public class DefaultLastHttpContent extends DefaultHttpContent implements LastHttpContent {
  private final HttpHeaders trailers;

  public DefaultLastHttpContent() {
    this(Unpooled.buffer(0));
  }

  public DefaultLastHttpContent(ByteBuf content) {
    this(content, true);
  }

  public DefaultLastHttpContent(ByteBuf content, boolean validateHeaders) {
    this(content, new DefaultHttpHeaders(validateHeaders));
  }

  public DefaultLastHttpContent(ByteBuf content, HttpHeadersFactory trailers) {
    this(content, trailers.newHeaders());
  }

  public DefaultLastHttpContent(ByteBuf content, HttpHeaders trailers) {
    super(content);
    this.trailers = requireNonNull(trailers, "trailers");
  }

  @Override
  public HttpHeaders trailingHeaders() {
    return trailers;
  }

  @Override
  public LastHttpContent replace(ByteBuf content) {
    return new DefaultLastHttpContent(content, trailers.copy());
  }

  @Override
  public LastHttpContent copy() {
    return (LastHttpContent) super.copy();
  }

  @Override
  public LastHttpContent duplicate() {
    return (LastHttpContent) super.duplicate();
  }

  @Override
  public LastHttpContent retainedDuplicate() {
    return (LastHttpContent) super.retainedDuplicate();
  }

  @Override
  public LastHttpContent retain() {
    return (LastHttpContent) super.retain();
  }

  @Override
  public LastHttpContent retain(int increment) {
    return (LastHttpContent) super.retain(increment);
  }

  @Override
  public LastHttpContent touch() {
    return (LastHttpContent) super.touch();
  }

  @Override
  public LastHttpContent touch(@Nullable Object hint) {
    return (LastHttpContent) super.touch(hint);
  }
}
