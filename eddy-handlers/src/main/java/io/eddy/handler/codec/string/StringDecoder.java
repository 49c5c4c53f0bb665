package io.eddy.handler.codec.string;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToMessageDecoder;
import java.nio.charset.Charset;
import java.util.List;

/**
 * Turns each buffer into a {@code String}, and releases it. Put a frame decoder before it, or a
 * read may end inside a character. Channels on any thread may share it.
 */
@ChannelHandler.Sharable
public class StringDecoder extends MessageToMessageDecoder<ByteBuf> {
  private final Charset charset;

  /** Uses the default charset. */
  public StringDecoder() {
    this(Charset.defaultCharset());
  }

  public StringDecoder(Charset charset) {
    this.charset = requireNonNull(charset, "charset");
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf message, List<Object> out)
      throws Exception {
    out.add(message.toString(charset));
  }
}
