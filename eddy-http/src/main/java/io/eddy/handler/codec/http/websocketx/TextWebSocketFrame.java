package io.eddy.handler.codec.http.websocketx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/**
 * A text message, or its first fragment. One thread at a time may use it, and its last user
 * releases it.
 */
public class TextWebSocketFrame extends WebSocketFrame {
  public TextWebSocketFrame() {
    this(Unpooled.buffer(0));
  }

  public TextWebSocketFrame(ByteBuf payload) {
    this(true, 0, payload);
  }

  public TextWebSocketFrame(boolean finalFragment, int rsv, ByteBuf payload) {
    super(finalFragment, rsv, payload);
  }

  public TextWebSocketFrame(String text) {
    this(true, 0, text);
  }

  public TextWebSocketFrame(boolean finalFragment, int rsv, String text) {
    this(finalFragment, rsv, Unpooled.copiedBuffer(text, UTF_8));
  }

  /** A fragment may end inside a character; a {@link WebSocketFrameAggregator} joins them. */
  public String text() {
    return content().toString(UTF_8);
  }

  @Override
  public TextWebSocketFrame replace(ByteBuf content) {
    return new TextWebSocketFrame(isFinalFragment(), rsv(), content);
  }

  @Override
  public TextWebSocketFrame copy() {
    return (TextWebSocketFrame) super.copy();
  }

  @Override
  public TextWebSocketFrame duplicate() {
    return (TextWebSocketFrame) super.duplicate();
  }

  @Override
  public TextWebSocketFrame retainedDuplicate() {
    return (TextWebSocketFrame) super.retainedDuplicate();
  }

  @Override
  public TextWebSocketFrame retain() {
    return (TextWebSocketFrame) super.retain();
  }

  @Override
  public TextWebSocketFrame retain(int increment) {
    return (TextWebSocketFrame) super.retain(increment);
  }

  @Override
  public TextWebSocketFrame touch() {
    return (TextWebSocketFrame) super.touch();
  }

  @Override
  public TextWebSocketFrame touch(@Nullable Object hint) {
    return (TextWebSocketFrame) super.touch(hint);
  }
}
