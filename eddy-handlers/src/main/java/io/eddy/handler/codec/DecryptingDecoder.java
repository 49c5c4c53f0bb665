package io.eddy.handler.codec;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.CombinedChannelDuplexHandler;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.pipeline.Decrypts;
import io.eddy.util.internal.Essential;
import org.jspecify.annotations.Nullable;

/**
 * What the TLS handlers extend, so that no decoder behind one hands on early input: bytes that came
 * before it joined the pipeline, and would pass for encrypted. It runs on its context's executor.
 *
 * <p>It is public only for the TLS package.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class DecryptingDecoder extends ByteToMessageDecoder implements Decrypts {
  protected DecryptingDecoder() {}

  /**
   * Makes the decoders behind this drop the bytes that follow their current message. Call it on
   * joining a pipeline, which itself stops whole messages.
   */
  protected final void dropEarlyInput(ChannelHandlerContext ctx) {
    for (ChannelHandler handler : ctx.pipeline().toMap().values()) {
      ByteToMessageDecoder decoder = handler == this ? null : decoderOf(handler);
      ChannelHandlerContext link = decoder == null ? null : ctx.pipeline().context(handler);
      if (decoder == null || link == null || !Flow.leadsTo(ctx, link)) continue;
      if (link.executor().inEventLoop()) {
        decoder.dropInput(() -> refuseEarlyInput(ctx));
      } else {
        // This comes after all the early input in that executor's queue, and before any other.
        Essential.offer(link.executor(), () -> decoder.dropInput(() -> refuseLater(ctx)));
      }
    }
  }

  private static @Nullable ByteToMessageDecoder decoderOf(ChannelHandler handler) {
    ChannelHandler reader =
        handler instanceof CombinedChannelDuplexHandler<?, ?> both
            ? both.inboundHandler()
            : handler;
    return switch (reader) {
      case ByteToMessageDecoder decoder -> decoder;
      case ByteToMessageCodec<?> codec -> codec.decoder;
      default -> null;
    };
  }

  /** For a decoder that has left the pipeline, where {@link #dropEarlyInput} cannot find it. */
  static void dropIfEarly(ChannelHandlerContext ctx, ByteToMessageDecoder decoder) {
    for (ChannelHandler handler : ctx.pipeline().toMap().values()) {
      if (!(handler instanceof DecryptingDecoder tls) || tls.hasDecrypted()) continue;
      ChannelHandlerContext link = ctx.pipeline().context(tls);
      if (link != null && !Flow.leadsTo(ctx, link)) decoder.dropInput(() -> tls.refuseLater(link));
    }
  }

  /** By way of the loop, which may have yet to tell this that it has been added. */
  private void refuseLater(ChannelHandlerContext ctx) {
    Essential.offer(
        ctx.channel().eventLoop(),
        () -> Essential.offer(ctx.executor(), () -> refuseEarlyInput(ctx)));
  }
}
