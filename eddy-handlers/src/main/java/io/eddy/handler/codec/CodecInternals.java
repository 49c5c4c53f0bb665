package io.eddy.handler.codec;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.CombinedChannelDuplexHandler;

/**
 * Lets Eddy's TLS handlers reach the input that decoders hold. Not API. Only the context's executor
 * may call it.
 */
public final class CodecInternals {
  private CodecInternals() {}

  /**
   * Makes the decoders behind this handler drop the bytes that follow their current message, since
   * those have not passed through it. Runs {@code onDropped} if there were any.
   */
  public static void dropInputBehind(ChannelHandlerContext ctx, Runnable onDropped) {
    boolean behind = false;
    for (ChannelHandler handler : ctx.pipeline().toMap().values()) {
      ChannelHandlerContext link = behind ? ctx.pipeline().context(handler) : null;
      behind |= handler == ctx.handler();
      if (link == null || !link.executor().inEventLoop()) continue;
      ChannelHandler reader =
          handler instanceof CombinedChannelDuplexHandler<?, ?> both
              ? both.inboundHandler()
              : handler;
      if (reader instanceof ByteToMessageDecoder decoder) decoder.dropInput(onDropped);
      if (reader instanceof ByteToMessageCodec<?> codec) codec.dropInput(onDropped);
    }
  }
}
