package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.handler.ssl.internal.Records;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves TLS and plain text on one port: by the first bytes it becomes an {@link SslHandler}, or
 * steps aside. The client must speak first, since earlier writes go out as they are. Only its
 * channel's executor may call it, and it hands on all of its input.
 */
public class OptionalSslHandler extends ByteToMessageDecoder {
  private final SslContext sslContext;

  public OptionalSslHandler(SslContext sslContext) {
    this.sslContext = requireNonNull(sslContext, "sslContext");
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    if (!Records.mayStartAt(in, in.readerIndex())) {
      ChannelHandler plain = newNonSslHandler(ctx);
      if (plain == null) ctx.pipeline().remove(this);
      else ctx.pipeline().replace(this, newNonSslHandlerName(), plain);
    } else if (in.readableBytes() >= Records.HEADER) {
      ctx.pipeline().replace(this, newSslHandlerName(), newSslHandler(ctx, sslContext));
    }
  }

  protected SslHandler newSslHandler(ChannelHandlerContext ctx, SslContext sslContext) {
    return sslContext.newHandler(ctx.alloc());
  }

  /** Null lets the pipeline choose. */
  protected @Nullable String newSslHandlerName() {
    return null;
  }

  /** What takes this handler's place for plain text, or null for nothing. */
  protected @Nullable ChannelHandler newNonSslHandler(ChannelHandlerContext ctx) {
    return null;
  }

  /** Null lets the pipeline choose. */
  protected @Nullable String newNonSslHandlerName() {
    return null;
  }
}
