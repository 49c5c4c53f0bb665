package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.DefaultByteBufHolder;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** A frame and its payload. One thread at a time may use it, and its last user releases it. */
public abstract class WebSocketFrame extends DefaultByteBufHolder {
  private final boolean finalFragment;
  private final int rsv;

  protected WebSocketFrame(ByteBuf payload) {
    this(true, 0, payload);
  }

  protected WebSocketFrame(boolean finalFragment, int rsv, ByteBuf payload) {
    super(payload);
    this.finalFragment = finalFragment;
    this.rsv = Checks.between(rsv, 0, 7, "rsv");
  }

  /** Whether this frame ends its message. If not, {@link ContinuationWebSocketFrame}s follow. */
  public boolean isFinalFragment() {
    return finalFragment;
  }

  /** The three bits that are reserved for extensions. */
  public int rsv() {
    return rsv;
  }

  @Override
  public abstract WebSocketFrame replace(ByteBuf content);

  @Override
  public WebSocketFrame copy() {
    return (WebSocketFrame) super.copy();
  }

  @Override
  public WebSocketFrame duplicate() {
    return (WebSocketFrame) super.duplicate();
  }

  @Override
  public WebSocketFrame retainedDuplicate() {
    return (WebSocketFrame) super.retainedDuplicate();
  }

  @Override
  public WebSocketFrame retain() {
    return (WebSocketFrame) super.retain();
  }

  @Override
  public WebSocketFrame retain(int increment) {
    return (WebSocketFrame) super.retain(increment);
  }

  @Override
  public WebSocketFrame touch() {
    return (WebSocketFrame) super.touch();
  }

  @Override
  public WebSocketFrame touch(@Nullable Object hint) {
    return (WebSocketFrame) super.touch(hint);
  }
}
