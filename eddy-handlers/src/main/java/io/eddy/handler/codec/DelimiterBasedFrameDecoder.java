package io.eddy.handler.codec;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts frames at the earliest of some delimiters, each a buffer that the next handler must release.
 * A frame longer than {@code maxFrameLength}, without its delimiter, raises {@link
 * TooLongFrameException} and is skipped. The delimiters are copied, so their buffers stay the
 * caller's. It runs on its context's executor.
 */
public class DelimiterBasedFrameDecoder extends ByteToMessageDecoder {
  private final DelimitedFrames frames;

  public DelimiterBasedFrameDecoder(int maxFrameLength, ByteBuf delimiter) {
    this(maxFrameLength, true, delimiter);
  }

  public DelimiterBasedFrameDecoder(int maxFrameLength, boolean stripDelimiter, ByteBuf delimiter) {
    this(maxFrameLength, stripDelimiter, true, delimiter);
  }

  public DelimiterBasedFrameDecoder(
      int maxFrameLength, boolean stripDelimiter, boolean failFast, ByteBuf delimiter) {
    this(maxFrameLength, stripDelimiter, failFast, new ByteBuf[] {delimiter});
  }

  public DelimiterBasedFrameDecoder(int maxFrameLength, ByteBuf... delimiters) {
    this(maxFrameLength, true, delimiters);
  }

  public DelimiterBasedFrameDecoder(
      int maxFrameLength, boolean stripDelimiter, ByteBuf... delimiters) {
    this(maxFrameLength, stripDelimiter, true, delimiters);
  }

  /** Without {@code failFast}, a frame that is too long is reported only at its end. */
  public DelimiterBasedFrameDecoder(
      int maxFrameLength, boolean stripDelimiter, boolean failFast, ByteBuf... delimiters) {
    byte[][] copies = new byte[Checks.positive(delimiters.length, "number of delimiters")][];
    for (int i = 0; i < copies.length; i++) {
      copies[i] = ByteBufUtil.getBytes(delimiters[i]);
      Checks.positive(copies[i].length, "length of a delimiter");
    }
    frames = new DelimitedFrames(copies, maxFrameLength, stripDelimiter, failFast);
  }

  @Override
  protected final void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    Object frame = decode(ctx, in);
    if (frame != null) out.add(frame);
  }

  /** The next frame, which the caller owns, or null. */
  protected @Nullable Object decode(ChannelHandlerContext ctx, ByteBuf in) throws Exception {
    return frames.next(in);
  }

  @Override
  protected final boolean skipsBadFrames() {
    return true;
  }
}
