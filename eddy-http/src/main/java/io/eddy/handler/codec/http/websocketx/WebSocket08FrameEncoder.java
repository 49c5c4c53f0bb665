package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.EncoderException;
import io.eddy.handler.codec.MessageToMessageEncoder;
import io.eddy.handler.codec.TooLongFrameException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes frames. A client's are masked, in a copy, so a payload can go to many channels. It runs
 * on its context's executor, and releases what it encodes.
 */
public class WebSocket08FrameEncoder extends MessageToMessageEncoder<WebSocketFrame>
    implements WebSocketFrameEncoder {
  private static final int MAX_COPIED_BYTES = 1024;

  /** Keys must be unpredictable. They are drawn in batches, as the source takes a lock. */
  private final @Nullable SecureRandom random;

  private final ByteBuffer keys;

  public WebSocket08FrameEncoder(boolean maskPayload) {
    super(WebSocketFrame.class);
    random = maskPayload ? new SecureRandom() : null;
    keys = ByteBuffer.allocate(maskPayload ? 64 : 0).limit(0);
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, WebSocketFrame frame, List<Object> out)
      throws Exception {
    ByteBuf payload = frame.content();
    int length = payload.readableBytes();
    int opcode = opcodeOf(frame);
    if (FrameFormat.isControl(opcode)
        && (length > FrameFormat.MAX_CONTROL_PAYLOAD || !frame.isFinalFragment()))
      throw new TooLongFrameException("A control frame must be one fragment of at most 125 bytes");
    boolean copied = random != null || length <= MAX_COPIED_BYTES;
    int masked = random == null ? 0 : FrameFormat.MASKED;
    ByteBuf bytes = Unpooled.buffer(FrameFormat.MAX_HEADER + (copied ? length : 0));
    out.add(
        bytes.writeByte(
            (frame.isFinalFragment() ? FrameFormat.FINAL : 0) | (frame.rsv() << 4) | opcode));
    if (length < FrameFormat.LENGTH_16) bytes.writeByte(masked | length);
    else if (length < 1 << 16) bytes.writeByte(masked | FrameFormat.LENGTH_16).writeShort(length);
    else bytes.writeByte(masked | FrameFormat.LENGTH_64).writeLong(length);
    if (random != null) {
      if (!keys.hasRemaining()) random.nextBytes(keys.clear().array());
      int key = keys.getInt();
      int start = bytes.writeInt(key).writerIndex();
      bytes.writeBytes(payload, payload.readerIndex(), length);
      int offset = bytes.arrayOffset();
      FrameFormat.mask(bytes.array(), offset + start, offset + start + length, key);
    } else if (copied) {
      bytes.writeBytes(payload, payload.readerIndex(), length);
    } else {
      out.add(payload.retain());
    }
  }

  private static int opcodeOf(WebSocketFrame frame) {
    return switch (frame) {
      case TextWebSocketFrame _ -> FrameFormat.TEXT;
      case BinaryWebSocketFrame _ -> FrameFormat.BINARY;
      case ContinuationWebSocketFrame _ -> FrameFormat.CONTINUATION;
      case CloseWebSocketFrame _ -> FrameFormat.CLOSE;
      case PingWebSocketFrame _ -> FrameFormat.PING;
      case PongWebSocketFrame _ -> FrameFormat.PONG;
      default -> throw new EncoderException(frame.getClass().getName() + " has no opcode");
    };
  }
}
