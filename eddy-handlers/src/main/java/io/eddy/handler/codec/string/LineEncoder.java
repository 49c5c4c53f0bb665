package io.eddy.handler.codec.string;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToMessageEncoder;
import java.nio.charset.Charset;
import java.util.List;

/**
 * Writes each {@code CharSequence} and a line separator as a new buffer, which the channel
 * releases. Channels on any thread may share it.
 */
@ChannelHandler.Sharable
public class LineEncoder extends MessageToMessageEncoder<CharSequence> {
  private final String separator;
  private final Charset charset;

  /** Uses the platform's separator and UTF-8. */
  public LineEncoder() {
    this(LineSeparator.DEFAULT, UTF_8);
  }

  public LineEncoder(LineSeparator separator) {
    this(separator, UTF_8);
  }

  public LineEncoder(Charset charset) {
    this(LineSeparator.DEFAULT, charset);
  }

  public LineEncoder(LineSeparator separator, Charset charset) {
    this.separator = separator.value();
    this.charset = requireNonNull(charset, "charset");
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, CharSequence message, List<Object> out)
      throws Exception {
    out.add(Unpooled.wrappedBuffer((message + separator).getBytes(charset)));
  }
}
