package io.eddy.handler.codec.string;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToMessageEncoder;
import java.nio.charset.Charset;
import java.util.List;

/**
 * Writes each {@code CharSequence} as a new buffer, which the channel releases. Channels on any
 * thread may share it.
 */
@ChannelHandler.Sharable
public class StringEncoder extends MessageToMessageEncoder<CharSequence> {
  private final Charset charset;

  /** Uses the default charset. */
  public StringEncoder() {
    this(Charset.defaultCharset());
  }

  public StringEncoder(Charset charset) {
    this.charset = requireNonNull(charset, "charset");
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, CharSequence message, List<Object> out)
      throws Exception {
    out.add(Unpooled.wrappedBuffer(message.toString().getBytes(charset)));
  }
}
