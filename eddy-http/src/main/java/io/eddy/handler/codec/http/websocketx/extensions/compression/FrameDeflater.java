package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.compression.internal.Deflation;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compresses each data frame into one frame, by RFC 7692 section 7.2.1. */
final class FrameDeflater extends WebSocketExtensionEncoder {
  /** A flush ends with 00 00 ff ff, which the receiver puts back. */
  private static final int TAIL_BYTES = 4;

  private final DeflateExtension terms;

  /** Made when needed, as it holds a quarter of a megabyte. */
  private @Nullable Deflation deflation;

  private boolean compressing;

  FrameDeflater(DeflateExtension terms) {
    this.terms = terms;
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, WebSocketFrame frame, List<Object> out) {
    boolean data = DataFrames.isData(frame);
    boolean first = data && (terms.perFrame() || DataFrames.begins(frame));
    if (first) {
      boolean precompressed = DataFrames.isMarkedCompressed(frame);
      if (precompressed) forget(); // The peer's window is about to differ from this one.
      compressing = !precompressed && !terms.settings().filters().encoderFilter().mustSkip(frame);
    }
    out.add(data && compressing ? DataFrames.like(frame, first, compress(frame)) : frame.retain());
  }

  private ByteBuf compress(WebSocketFrame frame) {
    if (deflation == null)
      deflation = new Deflation(false, false, terms.settings().level(), terms.windowBits());
    ByteBuf payload = Unpooled.buffer();
    deflation.compress(frame.content(), false, payload);
    if (!frame.isFinalFragment() && !terms.perFrame()) return payload;
    if (terms.forgets()) forget();
    // A flush with nothing to flush writes nothing, so the empty block's first byte is added here.
    return payload.isReadable()
        ? payload.writerIndex(payload.writerIndex() - TAIL_BYTES)
        : payload.writeByte(0);
  }

  private void forget() {
    if (deflation != null) deflation.close();
    deflation = null;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) {
    forget();
  }
}
