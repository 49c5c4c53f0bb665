package io.eddy.handler.codec.http.websocketx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Begins or answers the closing handshake. One thread at a time may use it, and its last user
 * releases it.
 */
public class CloseWebSocketFrame extends WebSocketFrame {
  public CloseWebSocketFrame() {
    this(true, 0, Unpooled.buffer(0));
  }

  public CloseWebSocketFrame(boolean finalFragment, int rsv, ByteBuf payload) {
    super(finalFragment, rsv, payload);
  }

  public CloseWebSocketFrame(WebSocketCloseStatus status) {
    this(status, status.reasonText());
  }

  public CloseWebSocketFrame(WebSocketCloseStatus status, @Nullable String reason) {
    this(status.code(), reason);
  }

  public CloseWebSocketFrame(int statusCode, @Nullable String reason) {
    this(true, 0, statusCode, reason);
  }

  public CloseWebSocketFrame(boolean finalFragment, int rsv) {
    this(finalFragment, rsv, Unpooled.buffer(0));
  }

  public CloseWebSocketFrame(
      boolean finalFragment, int rsv, int statusCode, @Nullable String reason) {
    this(finalFragment, rsv, payload(statusCode, reason == null ? "" : reason));
  }

  private static ByteBuf payload(int code, String reason) {
    if (code < 0) return Unpooled.buffer(0); // A reason can only follow a code.
    byte[] text = reason.getBytes(UTF_8);
    Checks.between(text.length, 0, FrameFormat.MAX_CONTROL_PAYLOAD - 2, "the reason's bytes");
    return Unpooled.buffer(2 + text.length)
        .writeShort(WebSocketCloseStatus.valid(code))
        .writeBytes(text);
  }

  /** -1 if the frame has none. */
  public int statusCode() {
    return content().isReadable(2) ? content().getUnsignedShort(content().readerIndex()) : -1;
  }

  public String reasonText() {
    return content().isReadable(2)
        ? content().toString(content().readerIndex() + 2, content().readableBytes() - 2, UTF_8)
        : "";
  }

  @Override
  public CloseWebSocketFrame replace(ByteBuf content) {
    return new CloseWebSocketFrame(isFinalFragment(), rsv(), content);
  }

  @Override
  public CloseWebSocketFrame copy() {
    return (CloseWebSocketFrame) super.copy();
  }

  @Override
  public CloseWebSocketFrame duplicate() {
    return (CloseWebSocketFrame) super.duplicate();
  }

  @Override
  public CloseWebSocketFrame retainedDuplicate() {
    return (CloseWebSocketFrame) super.retainedDuplicate();
  }

  @Override
  public CloseWebSocketFrame retain() {
    return (CloseWebSocketFrame) super.retain();
  }

  @Override
  public CloseWebSocketFrame retain(int increment) {
    return (CloseWebSocketFrame) super.retain(increment);
  }

  @Override
  public CloseWebSocketFrame touch() {
    return (CloseWebSocketFrame) super.touch();
  }

  @Override
  public CloseWebSocketFrame touch(@Nullable Object hint) {
    return (CloseWebSocketFrame) super.touch(hint);
  }
}
