package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/**
 * A binary message, or its first fragment. One thread at a time may use it, and its last user
 * releases it.
 */
public class BinaryWebSocketFrame extends WebSocketFrame {
  public BinaryWebSocketFrame() {
    this(Unpooled.buffer(0));
  }

  public BinaryWebSocketFrame(ByteBuf payload) {
    this(true, 0, payload);
  }

  public BinaryWebSocketFrame(boolean finalFragment, int rsv, ByteBuf payload) {
    super(finalFragment, rsv, payload);
  }

  @Override
  public BinaryWebSocketFrame replace(ByteBuf content) {
    return new BinaryWebSocketFrame(isFinalFragment(), rsv(), content);
  }

  @Override
  public BinaryWebSocketFrame copy() {
    return (BinaryWebSocketFrame) super.copy();
  }

  @Override
  public BinaryWebSocketFrame duplicate() {
    return (BinaryWebSocketFrame) super.duplicate();
  }

  @Override
  public BinaryWebSocketFrame retainedDuplicate() {
    return (BinaryWebSocketFrame) super.retainedDuplicate();
  }

  @Override
  public BinaryWebSocketFrame retain() {
    return (BinaryWebSocketFrame) super.retain();
  }

  @Override
  public BinaryWebSocketFrame retain(int increment) {
    return (BinaryWebSocketFrame) super.retain(increment);
  }

  @Override
  public BinaryWebSocketFrame touch() {
    return (BinaryWebSocketFrame) super.touch();
  }

  @Override
  public BinaryWebSocketFrame touch(@Nullable Object hint) {
    return (BinaryWebSocketFrame) super.touch(hint);
  }
}
