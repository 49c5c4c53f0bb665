package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.DecoderResult;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a body, which owns its buffer. One thread at a time may use it, and its last user
 * releases it.
 */
public class DefaultHttpContent extends DefaultHttpObject implements HttpContent {
  private final ByteBuf content;

  public DefaultHttpContent(ByteBuf content) {
    this.content = requireNonNull(content, "content");
  }

  /** Stands where a body is cut short or cannot be inflated. As on Netty, no last content comes. */
  static HttpContent failed(Throwable cause) {
    var failed = new DefaultHttpContent(Unpooled.EMPTY_BUFFER);
    failed.setDecoderResult(DecoderResult.failure(cause));
    return failed;
  }

  @Override
  public HttpContent replace(ByteBuf content) {
    return new DefaultHttpContent(content);
  }

  @Override
  public HttpContent copy() {
    return replace(content().copy());
  }

  @Override
  public HttpContent duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public HttpContent retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public HttpContent retain() {
    content.retain();
    return this;
  }

  @Override
  public HttpContent retain(int increment) {
    content.retain(increment);
    return this;
  }

  @Override
  public HttpContent touch() {
    content.touch();
    return this;
  }

  @Override
  public HttpContent touch(@Nullable Object hint) {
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
  public String toString() {
    return getClass().getSimpleName() + '(' + content + ", " + decoderResult() + ')';
  }
}
