package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2DataFrame}, which shares its content's count. */
public final class DefaultHttp2DataFrame extends AbstractHttp2StreamFrame
    implements Http2DataFrame {
  private final ByteBuf content;
  private final boolean endStream;
  private final int padding;
  private final int initialFlowControlledBytes;

  public DefaultHttp2DataFrame(ByteBuf content) {
    this(content, false);
  }

  public DefaultHttp2DataFrame(boolean endStream) {
    this(Unpooled.EMPTY_BUFFER, endStream);
  }

  public DefaultHttp2DataFrame(ByteBuf content, boolean endStream) {
    this(content, endStream, 0);
  }

  public DefaultHttp2DataFrame(ByteBuf content, boolean endStream, int padding) {
    Http2CodecUtil.verifyPadding(padding);
    this.content = requireNonNull(content, "content");
    this.endStream = endStream;
    this.padding = padding;
    initialFlowControlledBytes = Math.addExact(content.readableBytes(), padding);
  }

  @Override
  public String name() {
    return "DATA";
  }

  @Override
  public DefaultHttp2DataFrame stream(@Nullable Http2FrameStream stream) {
    super.stream(stream);
    return this;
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
  public int initialFlowControlledBytes() {
    return initialFlowControlledBytes;
  }

  @Override
  public ByteBuf content() {
    return ByteBufUtil.ensureAccessible(content);
  }

  @Override
  public DefaultHttp2DataFrame copy() {
    return replace(content().copy());
  }

  @Override
  public DefaultHttp2DataFrame duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public DefaultHttp2DataFrame retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public DefaultHttp2DataFrame replace(ByteBuf content) {
    return new DefaultHttp2DataFrame(content, endStream, padding);
  }

  @Override
  public DefaultHttp2DataFrame retain() {
    content.retain();
    return this;
  }

  @Override
  public DefaultHttp2DataFrame retain(int increment) {
    content.retain(increment);
    return this;
  }

  @Override
  public DefaultHttp2DataFrame touch() {
    content.touch();
    return this;
  }

  @Override
  public DefaultHttp2DataFrame touch(@Nullable Object hint) {
    content.touch(hint);
    return this;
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
    return other instanceof DefaultHttp2DataFrame that
        && super.equals(other)
        && content.equals(that.content)
        && endStream == that.endStream
        && padding == that.padding;
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), content, endStream, padding);
  }

  @Override
  public String toString() {
    return "DefaultHttp2DataFrame(stream=%s, content=%s, endStream=%s, padding=%s)"
        .formatted(stream(), content, endStream, padding);
  }
}
