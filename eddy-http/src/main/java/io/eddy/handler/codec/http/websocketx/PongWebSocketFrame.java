package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/** Answers a ping. One thread at a time may use it, and its last user releases it. */
public class PongWebSocketFrame extends WebSocketFrame {
  public PongWebSocketFrame() {
    this(Unpooled.buffer(0));
  }

  public PongWebSocketFrame(ByteBuf payload) {
    this(true, 0, payload);
  }

  public PongWebSocketFrame(boolean finalFragment, int rsv, ByteBuf payload) {
    super(finalFragment, rsv, payload);
  }

  @Override
  public PongWebSocketFrame replace(ByteBuf content) {
    return new PongWebSocketFrame(isFinalFragment(), rsv(), content);
  }

  @Override
  public PongWebSocketFrame copy() {
    return (PongWebSocketFrame) super.copy();
  }

  @Override
  public PongWebSocketFrame duplicate() {
    return (PongWebSocketFrame) super.duplicate();
  }

  @Override
  public PongWebSocketFrame retainedDuplicate() {
    return (PongWebSocketFrame) super.retainedDuplicate();
  }

  @Override
  public PongWebSocketFrame retain() {
    return (PongWebSocketFrame) super.retain();
  }

  @Override
  public PongWebSocketFrame retain(int increment) {
    return (PongWebSocketFrame) super.retain(increment);
  }

  @Override
  public PongWebSocketFrame touch() {
    return (PongWebSocketFrame) super.touch();
  }

  @Override
  public PongWebSocketFrame touch(@Nullable Object hint) {
    return (PongWebSocketFrame) super.touch(hint);
  }
}
