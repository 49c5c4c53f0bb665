package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.http.internal.Utf8Check;
import io.eddy.util.internal.Checks;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Bytes in, frames out. Input after a close frame or a violation is discarded. */
final class FrameParser {
  private final WebSocketDecoderConfig config;
  private final int maxPayload;
  private final Utf8Check text = new Utf8Check();
  private boolean inMessage;
  private boolean inText;
  private boolean ended;
  private int awaited;

  FrameParser(WebSocketDecoderConfig config) {
    this.config = config;
    this.maxPayload =
        Math.min(
            Checks.positive(config.maxFramePayloadLength(), "maxFramePayloadLength"),
            Integer.MAX_VALUE - 2 * FrameFormat.MAX_HEADER);
  }

  /** How many readable bytes the next step needs. */
  int awaited() {
    return awaited;
  }

  /** Consumes one whole frame, or nothing. A bad header is refused before its payload comes. */
  @Nullable WebSocketFrame parse(ByteBuf in) {
    if (ended) in.skipBytes(in.readableBytes());
    if (!has(in, 2)) return null;
    int start = in.readerIndex();
    int first = in.getUnsignedByte(start);
    int second = in.getUnsignedByte(start + 1);
    boolean last = (first & FrameFormat.FINAL) != 0;
    boolean masked = (second & FrameFormat.MASKED) != 0;
    int rsv = (first >> 4) & 7;
    int opcode = first & 15;
    int form = second & 0x7f;
    checkHeader(last, rsv, opcode, masked, form);
    int extension = form == FrameFormat.LENGTH_64 ? 8 : form == FrameFormat.LENGTH_16 ? 2 : 0;
    if (!has(in, 2 + extension)) return null;
    long length =
        extension == 0
            ? form
            : extension == 2 ? in.getUnsignedShort(start + 2) : in.getLong(start + 2);
    require(
        extension == 0 || length >= (extension == 2 ? FrameFormat.LENGTH_16 : 1 << 16),
        "A length is negative or not in its shortest form");
    if (length > maxPayload && !FrameFormat.isControl(opcode))
      throw violation(
          WebSocketCloseStatus.MESSAGE_TOO_BIG,
          "A frame of "
              + length
              + " bytes exceeds the limit of "
              + maxPayload
              + " (maxFramePayloadLength)");
    if (!has(in, 2 + extension + (masked ? 4 : 0) + (int) length)) return null;
    in.skipBytes(2 + extension);
    int key = masked ? in.readInt() : 0;
    byte[] payload = new byte[(int) length];
    in.readBytes(payload);
    if (masked) FrameFormat.mask(payload, 0, payload.length, key);
    checkPayload(last, rsv, opcode, payload);
    ByteBuf content = BufferInternals.adopt(payload);
    return switch (opcode) {
      case FrameFormat.TEXT -> new TextWebSocketFrame(last, rsv, content);
      case FrameFormat.BINARY -> new BinaryWebSocketFrame(last, rsv, content);
      case FrameFormat.CLOSE -> new CloseWebSocketFrame(last, rsv, content);
      case FrameFormat.PING -> new PingWebSocketFrame(last, rsv, content);
      case FrameFormat.PONG -> new PongWebSocketFrame(last, rsv, content);
      default -> new ContinuationWebSocketFrame(last, rsv, content);
    };
  }

  private boolean has(ByteBuf in, int count) {
    awaited = count;
    return in.isReadable(count);
  }

  private void checkHeader(boolean last, int rsv, int opcode, boolean masked, int form) {
    require(
        rsv == 0 || config.allowExtensions(), "A reserved bit is set, with no extension agreed");
    require((opcode & 7) <= 2, "The opcode is reserved");
    require(
        masked == config.expectMaskedFrames() || config.allowMaskMismatch(),
        masked ? "A server's frame is masked" : "A client's frame is not masked");
    if (FrameFormat.isControl(opcode)) {
      require(last, "A control frame is fragmented");
      require(form <= FrameFormat.MAX_CONTROL_PAYLOAD, "A control frame exceeds 125 bytes");
    } else {
      require(
          inMessage == (opcode == FrameFormat.CONTINUATION),
          inMessage
              ? "A message begins inside another"
              : "A continuation has no message to continue");
    }
  }

  private void checkPayload(boolean last, int rsv, int opcode, byte[] payload) {
    boolean soundText = true;
    if (opcode == FrameFormat.CLOSE) {
      ended = true;
      require(
          payload.length == 0
              || (payload.length > 1
                  && WebSocketCloseStatus.isValidStatusCode(ByteBuffer.wrap(payload).getChar())),
          "A close frame has an invalid code");
      soundText = new Utf8Check().accepts(payload, 2, true);
    } else if (!FrameFormat.isControl(opcode)) {
      // What an extension has transformed is not text until it is transformed back.
      if (!inMessage) inText = opcode == FrameFormat.TEXT && rsv == 0 && config.withUTF8Validator();
      inMessage = !last;
      soundText = !inText || text.accepts(payload, 0, last);
    }
    if (!soundText)
      throw violation(WebSocketCloseStatus.INVALID_PAYLOAD_DATA, "Text is not valid UTF-8");
  }

  private void require(boolean met, String otherwise) {
    if (!met) throw violation(WebSocketCloseStatus.PROTOCOL_ERROR, otherwise);
  }

  private CorruptedWebSocketFrameException violation(WebSocketCloseStatus status, String message) {
    ended = true;
    return new CorruptedWebSocketFrameException(status, message);
  }
}
