package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.DefaultByteBufHolder;
import io.eddy.buffer.Unpooled;
import io.eddy.util.internal.Checks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2GoAwayFrame}, which shares its debug data's count. */
public final class DefaultHttp2GoAwayFrame extends DefaultByteBufHolder
    implements Http2GoAwayFrame {
  private final long errorCode;
  private final int lastStreamId;
  private int extraStreamIds;

  public DefaultHttp2GoAwayFrame(Http2Error error) {
    this(error.code());
  }

  public DefaultHttp2GoAwayFrame(long errorCode) {
    this(errorCode, Unpooled.EMPTY_BUFFER);
  }

  public DefaultHttp2GoAwayFrame(Http2Error error, ByteBuf debugData) {
    this(error.code(), debugData);
  }

  public DefaultHttp2GoAwayFrame(long errorCode, ByteBuf debugData) {
    this(-1, errorCode, debugData);
  }

  DefaultHttp2GoAwayFrame(int lastStreamId, long errorCode, ByteBuf debugData) {
    super(debugData);
    this.lastStreamId = lastStreamId;
    this.errorCode = errorCode;
  }

  @Override
  public String name() {
    return "GOAWAY";
  }

  @Override
  public long errorCode() {
    return errorCode;
  }

  @Override
  public int lastStreamId() {
    return lastStreamId;
  }

  @Override
  public int extraStreamIds() {
    return extraStreamIds;
  }

  @Override
  public Http2GoAwayFrame setExtraStreamIds(int count) {
    extraStreamIds = Checks.notNegative(count, "extraStreamIds");
    return this;
  }

  @Override
  public Http2GoAwayFrame copy() {
    return replace(content().copy());
  }

  @Override
  public Http2GoAwayFrame duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public Http2GoAwayFrame retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public Http2GoAwayFrame replace(ByteBuf content) {
    return new DefaultHttp2GoAwayFrame(lastStreamId, errorCode, content)
        .setExtraStreamIds(extraStreamIds);
  }

  @Override
  public Http2GoAwayFrame retain() {
    super.retain();
    return this;
  }

  @Override
  public Http2GoAwayFrame retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public Http2GoAwayFrame touch() {
    super.touch();
    return this;
  }

  @Override
  public Http2GoAwayFrame touch(@Nullable Object hint) {
    super.touch(hint);
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2GoAwayFrame that
        && super.equals(other)
        && errorCode == that.errorCode
        && lastStreamId == that.lastStreamId;
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), errorCode, lastStreamId);
  }

  @Override
  public String toString() {
    return "DefaultHttp2GoAwayFrame(errorCode=%s, lastStreamId=%s)"
        .formatted(errorCode, lastStreamId);
  }
}
