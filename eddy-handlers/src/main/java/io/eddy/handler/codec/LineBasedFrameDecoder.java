package io.eddy.handler.codec;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts lines that end in {@code \n} or {@code \r\n}, each a buffer that the next handler must
 * release. A line longer than {@code maxLength}, without its ending, raises {@link
 * TooLongFrameException} and is skipped. It runs on its context's executor.
 *
 * {@snippet :
 * pipeline.addLast(new LineBasedFrameDecoder(8192), new StringDecoder(UTF_8), handler);
 * }
 */
public class LineBasedFrameDecoder extends ByteToMessageDecoder {
  private final DelimitedFrames lines;

  /** Strips line endings, and fails fast. */
  public LineBasedFrameDecoder(int maxLength) {
    this(maxLength, true, true);
  }

  /** Without {@code failFast}, a line that is too long is reported only at its end. */
  public LineBasedFrameDecoder(int maxLength, boolean stripDelimiter, boolean failFast) {
    lines = DelimitedFrames.lines(maxLength, stripDelimiter, failFast);
  }

  @Override
  protected final void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    Object line = decode(ctx, in);
    if (line != null) out.add(line);
  }

  /** The next line, which the caller owns, or null. */
  protected @Nullable Object decode(ChannelHandlerContext ctx, ByteBuf in) throws Exception {
    return lines.next(in);
  }

  @Override
  protected final boolean skipsBadFrames() {
    return true;
  }
}
