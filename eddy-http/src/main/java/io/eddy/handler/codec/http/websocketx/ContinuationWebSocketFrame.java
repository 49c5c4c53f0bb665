package io.eddy.handler.codec.http.websocketx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/**
 * A later fragment of a message. One thread at a time may use it, and its last user releases it.
 */
public class ContinuationWebSocketFrame extends WebSocketFrame {
  public ContinuationWebSocketFrame() {
    this(Unpooled.buffer(0));
  }

  public ContinuationWebSocketFrame(ByteBuf payload) {
    this(true, 0, payload);
  }

  public ContinuationWebSocketFrame(boolean finalFragment, int rsv, ByteBuf payload) {
    super(finalFragment, rsv, payload);
  }

  public ContinuationWebSocketFrame(boolean finalFragment, int rsv, String text) {
    this(finalFragment, rsv, Unpooled.copiedBuffer(text, UTF_8));
  }

  /** A fragment may end inside a character; a {@link WebSocketFrameAggregator} joins them. */
  public String text() {
    return content().toString(UTF_8);
  }

  @Override
  public ContinuationWebSocketFrame replace(ByteBuf content) {
    return new ContinuationWebSocketFrame(isFinalFragment(), rsv(), content);
  }

  @Override
  public ContinuationWebSocketFrame copy() {
    return (ContinuationWebSocketFrame) super.copy();
  }

  @Override
  public ContinuationWebSocketFrame duplicate() {
    return (ContinuationWebSocketFrame) super.duplicate();
  }

  @Override
  public ContinuationWebSocketFrame retainedDuplicate() {
    return (ContinuationWebSocketFrame) super.retainedDuplicate();
  }

  @Override
  public ContinuationWebSocketFrame retain() {
    return (ContinuationWebSocketFrame) super.retain();
  }

  @Override
  public ContinuationWebSocketFrame retain(int increment) {
    return (ContinuationWebSocketFrame) super.retain(increment);
  }

  @Override
  public ContinuationWebSocketFrame touch() {
    return (ContinuationWebSocketFrame) super.touch();
  }

  @Override
  public ContinuationWebSocketFrame touch(@Nullable Object hint) {
    return (ContinuationWebSocketFrame) super.touch(hint);
  }
}
