package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.HttpServerUpgradeHandler;
import java.util.List;

/**
 * Serves HTTP/1.1, the h2c upgrade and HTTP/2 with prior knowledge on one port. It adds the codec
 * and the upgrade handler behind itself, and replaces both with the HTTP/2 handler if the
 * connection starts with the preface.
 */
public final class CleartextHttp2ServerUpgradeHandler extends ByteToMessageDecoder {
  /** Fired once the HTTP/2 handler has been added for a client with prior knowledge. */
  public static final class PriorKnowledgeUpgradeEvent {
    private static final PriorKnowledgeUpgradeEvent INSTANCE = new PriorKnowledgeUpgradeEvent();

    private PriorKnowledgeUpgradeEvent() {}
  }

  private final HttpServerCodec http1;
  private final HttpServerUpgradeHandler upgrade;
  private final ChannelHandler http2;

  public CleartextHttp2ServerUpgradeHandler(
      HttpServerCodec codec, HttpServerUpgradeHandler upgradeHandler, ChannelHandler http2Handler) {
    http1 = requireNonNull(codec, "httpServerCodec");
    upgrade = requireNonNull(upgradeHandler, "httpServerUpgradeHandler");
    http2 = requireNonNull(http2Handler, "http2ServerHandler");
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    ctx.pipeline().addAfter(ctx.name(), null, upgrade).addAfter(ctx.name(), null, http1);
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    ChannelPipeline pipeline = ctx.pipeline();
    if (!Http2CodecUtil.mayStartWithPreface(in)) {
      pipeline.remove(this);
    } else if (in.readableBytes() >= Http2CodecUtil.PREFACE.length()) {
      pipeline.remove(http1).remove(upgrade).addAfter(ctx.name(), null, http2).remove(this);
      ctx.fireUserEventTriggered(PriorKnowledgeUpgradeEvent.INSTANCE);
    }
  }
}
