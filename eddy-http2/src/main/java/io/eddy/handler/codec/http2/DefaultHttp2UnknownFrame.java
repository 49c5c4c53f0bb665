package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.DefaultByteBufHolder;
import io.eddy.buffer.Unpooled;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2UnknownFrame}, which shares its payload's count. */
public final class DefaultHttp2UnknownFrame extends DefaultByteBufHolder
    implements Http2UnknownFrame {
  private final byte frameType;
  private final Http2Flags flags;
  private @Nullable Http2FrameStream stream;

  public DefaultHttp2UnknownFrame(byte frameType, Http2Flags flags) {
    this(frameType, flags, Unpooled.EMPTY_BUFFER);
  }

  public DefaultHttp2UnknownFrame(byte frameType, Http2Flags flags, ByteBuf payload) {
    super(payload);
    this.frameType = frameType;
    this.flags = requireNonNull(flags, "flags");
  }

  @Override
  public String name() {
    return "UNKNOWN";
  }

  @Override
  public byte frameType() {
    return frameType;
  }

  @Override
  public Http2Flags flags() {
    return flags;
  }

  @Override
  public @Nullable Http2FrameStream stream() {
    return stream;
  }

  @Override
  public DefaultHttp2UnknownFrame stream(@Nullable Http2FrameStream next) {
    stream = next;
    return this;
  }

  @Override
  public DefaultHttp2UnknownFrame copy() {
    return replace(content().copy());
  }

  @Override
  public DefaultHttp2UnknownFrame duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public DefaultHttp2UnknownFrame retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public DefaultHttp2UnknownFrame replace(ByteBuf content) {
    return new DefaultHttp2UnknownFrame(frameType, flags, content).stream(stream);
  }

  @Override
  public DefaultHttp2UnknownFrame retain() {
    super.retain();
    return this;
  }

  @Override
  public DefaultHttp2UnknownFrame retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public DefaultHttp2UnknownFrame touch() {
    super.touch();
    return this;
  }

  @Override
  public DefaultHttp2UnknownFrame touch(@Nullable Object hint) {
    super.touch(hint);
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2UnknownFrame that
        && super.equals(other)
        && frameType == that.frameType
        && flags.equals(that.flags);
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), frameType, flags);
  }

  @Override
  public String toString() {
    return "DefaultHttp2UnknownFrame(frameType=%s, flags=%s)".formatted(frameType, flags);
  }
}
