package io.eddy.handler.codec;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts frames of one length, each a buffer that the next handler must release. It runs on its
 * context's executor.
 */
public class FixedLengthFrameDecoder extends ByteToMessageDecoder {
  private final int frameLength;

  public FixedLengthFrameDecoder(int frameLength) {
    this.frameLength = Checks.positive(frameLength, "frameLength");
  }

  @Override
  protected final void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    Object frame = decode(ctx, in);
    if (frame != null) out.add(frame);
  }

  /** The next frame, which the caller owns, or null if it has not all arrived. */
  protected @Nullable Object decode(ChannelHandlerContext ctx, ByteBuf in) throws Exception {
    if (in.isReadable(frameLength)) return in.readRetainedSlice(frameLength);
    awaitReadableBytes(frameLength);
    return null;
  }
}
