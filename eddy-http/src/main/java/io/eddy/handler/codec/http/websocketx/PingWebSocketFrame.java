package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/**
 * Asks the peer for a pong with the same payload. One thread at a time may use it, and its last
 * user releases it.
 */
public class PingWebSocketFrame extends WebSocketFrame {
  public PingWebSocketFrame() {
    this(Unpooled.buffer(0));
  }

  public PingWebSocketFrame(ByteBuf payload) {
    this(true, 0, payload);
  }

  public PingWebSocketFrame(boolean finalFragment, int rsv, ByteBuf payload) {
    super(finalFragment, rsv, payload);
  }

  @Override
  public PingWebSocketFrame replace(ByteBuf content) {
    return new PingWebSocketFrame(isFinalFragment(), rsv(), content);
  }

  @Override
  public PingWebSocketFrame copy() {
    return (PingWebSocketFrame) super.copy();
  }

  @Override
  public PingWebSocketFrame duplicate() {
    return (PingWebSocketFrame) super.duplicate();
  }

  @Override
  public PingWebSocketFrame retainedDuplicate() {
    return (PingWebSocketFrame) super.retainedDuplicate();
  }

  @Override
  public PingWebSocketFrame retain() {
    return (PingWebSocketFrame) super.retain();
  }

  @Override
  public PingWebSocketFrame retain(int increment) {
    return (PingWebSocketFrame) super.retain(increment);
  }

  @Override
  public PingWebSocketFrame touch() {
    return (PingWebSocketFrame) super.touch();
  }

  @Override
  public PingWebSocketFrame touch(@Nullable Object hint) {
    return (PingWebSocketFrame) super.touch(hint);
  }
}
