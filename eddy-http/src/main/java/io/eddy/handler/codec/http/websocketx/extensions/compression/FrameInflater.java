package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.http.internal.Utf8Check;
import io.eddy.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocket08FrameDecoder;
import io.eddy.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.eddy.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketInternals;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtension;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionDecoder;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * Inflates each compressed frame into one frame, by RFC 7692 section 7.2.2, and checks text, which
 * the frame decoder could not. Frames after a violation are dropped.
 */
final class FrameInflater extends WebSocketExtensionDecoder {
  private static final byte[] TAIL = {0, 0, -1, -1};

  private final DeflateExtension terms;
  private final Utf8Check text = new Utf8Check();
  private WebSocketDecoderConfig config = WebSocketDecoderConfig.newBuilder().build();
  private boolean configured;
  private @Nullable Inflater inflater;
  private boolean inflating;

  /** Whether the message's bytes so far have come to the end of a final block, or are none. */
  private boolean atStreamEnd;

  private boolean inText;
  private boolean violated;

  FrameInflater(DeflateExtension terms) {
    this.terms = terms;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, WebSocketFrame frame, List<Object> out) {
    if (violated) return;
    if (!configured) followFrameDecoder(ctx);
    try {
      out.add(decode(frame));
    } catch (CorruptedWebSocketFrameException violation) {
      violated = true;
      forget();
      if (config.closeOnProtocolViolation()) WebSocketInternals.abort(ctx.channel(), violation);
      throw violation;
    }
  }

  /** That decoder may join the pipeline after this one does. */
  private void followFrameDecoder(ChannelHandlerContext ctx) {
    configured = true;
    var decoder = ctx.pipeline().get(WebSocket08FrameDecoder.class);
    if (decoder != null) config = decoder.decoderConfig();
  }

  private WebSocketFrame decode(WebSocketFrame frame) {
    boolean data = DataFrames.isData(frame);
    boolean marked = DataFrames.isMarkedCompressed(frame);
    if (DataFrames.begins(frame) || (data && terms.perFrame())) {
      inflating = marked && !terms.settings().filters().decoderFilter().mustSkip(frame);
      atStreamEnd = true;
    } else if (marked) {
      throw new CorruptedWebSocketFrameException(
          WebSocketCloseStatus.PROTOCOL_ERROR,
          "Only a message's first frame may be marked as compressed");
    }
    if (DataFrames.begins(frame))
      inText =
          frame instanceof TextWebSocketFrame
              && inflating
              && frame.rsv() == WebSocketExtension.RSV1
              && config.withUTF8Validator();
    if (!data) return frame.retain();
    if (!inflating) {
      if (inText) checkText(ByteBufUtil.getBytes(frame.content()), frame);
      return frame.retain();
    }
    byte[] payload = inflate(frame);
    if (inText) checkText(payload, frame);
    return DataFrames.like(frame, false, BufferInternals.adopt(payload));
  }

  private void checkText(byte[] payload, WebSocketFrame frame) {
    if (!text.accepts(payload, 0, frame.isFinalFragment()))
      throw new CorruptedWebSocketFrameException(
          WebSocketCloseStatus.INVALID_PAYLOAD_DATA, "Text is not valid UTF-8");
  }

  private byte[] inflate(WebSocketFrame frame) {
    boolean last = frame.isFinalFragment() || terms.perFrame();
    var payload = new ByteArrayOutputStream();
    byte[] scratch = new byte[Math.clamp(4L * frame.content().readableBytes(), 256, 16 << 10)];
    try {
      if (frame.content().isReadable()) inflate(frame.content().nioBuffer(), scratch, payload);
      if (last && !atStreamEnd) inflate(ByteBuffer.wrap(TAIL), scratch, payload);
    } catch (DataFormatException corrupt) {
      throw new CorruptedWebSocketFrameException(
          WebSocketCloseStatus.INVALID_PAYLOAD_DATA,
          "A compressed message is corrupt: " + corrupt.getMessage());
    }
    if (last && terms.peerForgets()) forget();
    return payload.toByteArray();
  }

  private void inflate(ByteBuffer in, byte[] scratch, ByteArrayOutputStream payload)
      throws DataFormatException {
    if (inflater == null) inflater = new Inflater(true);
    int limit = terms.settings().maxInflatedBytes();
    int count;
    do {
      inflater.setInput(in);
      count = inflater.inflate(scratch);
      if (count > limit - payload.size())
        throw new CorruptedWebSocketFrameException(
            WebSocketCloseStatus.MESSAGE_TOO_BIG,
            "A frame inflates past the limit of " + limit + " bytes");
      payload.write(scratch, 0, count);
      atStreamEnd = inflater.finished();
      if (atStreamEnd) inflater.reset(); // More blocks may follow a final one.
    } while (in.hasRemaining() || (count == scratch.length && !atStreamEnd));
  }

  private void forget() {
    if (inflater != null) inflater.end();
    inflater = null;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) {
    forget();
  }
}
