package io.eddy.handler.codec.http.websocketx;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.ByteToMessageDecoder;
import java.util.List;

/**
 * Decodes frames. By default a violation is answered with a close frame that names it. It runs on
 * its context's executor, and the next handler owns each frame.
 */
public class WebSocket08FrameDecoder extends ByteToMessageDecoder implements WebSocketFrameDecoder {
  private final FrameParser parser;
  private final WebSocketDecoderConfig config;

  public WebSocket08FrameDecoder(
      boolean expectMaskedFrames, boolean allowExtensions, int maxFramePayloadLength) {
    this(expectMaskedFrames, allowExtensions, maxFramePayloadLength, false);
  }

  public WebSocket08FrameDecoder(
      boolean expectMaskedFrames,
      boolean allowExtensions,
      int maxFramePayloadLength,
      boolean allowMaskMismatch) {
    this(
        Handshakes.decoderConfig(allowExtensions, maxFramePayloadLength, allowMaskMismatch)
            .expectMaskedFrames(expectMaskedFrames)
            .build());
  }

  public WebSocket08FrameDecoder(WebSocketDecoderConfig config) {
    parser = new FrameParser(config);
    this.config = config;
  }

  /** An extension's decoder follows these settings too. */
  public final WebSocketDecoderConfig decoderConfig() {
    return config;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    try {
      WebSocketFrame frame = parser.parse(in);
      if (frame != null) out.add(frame);
      else awaitReadableBytes(parser.awaited());
    } catch (CorruptedWebSocketFrameException violation) {
      in.skipBytes(in.readableBytes());
      if (config.closeOnProtocolViolation())
        Handshakes.abort(ctx.channel(), violation.closeStatus(), violation.getMessage());
      throw violation;
    }
  }
}
