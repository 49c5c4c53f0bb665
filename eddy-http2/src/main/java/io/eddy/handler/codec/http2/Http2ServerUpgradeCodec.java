package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2CodecUtil.HTTP_UPGRADE_STREAM_ID;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpServerUpgradeHandler;
import io.eddy.util.internal.Log;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets an {@link HttpServerUpgradeHandler} switch to h2c. The request that asked becomes stream 1,
 * which an {@link Http2FrameCodec} delivers like any other.
 */
public class Http2ServerUpgradeCodec implements HttpServerUpgradeHandler.UpgradeCodec {
  private static final Log LOG = new Log(Http2ServerUpgradeCodec.class);

  private final @Nullable String name;
  private final Http2ConnectionHandler handler;
  private final List<ChannelHandler> following;
  private Http2Settings settings = new Http2Settings();

  public Http2ServerUpgradeCodec(Http2ConnectionHandler handler) {
    this(null, handler, new ChannelHandler[0]);
  }

  public Http2ServerUpgradeCodec(@Nullable String name, Http2ConnectionHandler handler) {
    this(name, handler, new ChannelHandler[0]);
  }

  /** The other handlers are added behind the codec, in order. */
  public Http2ServerUpgradeCodec(Http2FrameCodec codec, ChannelHandler... handlers) {
    this(null, codec, handlers);
  }

  public Http2ServerUpgradeCodec(
      @Nullable String name, Http2ConnectionHandler handler, ChannelHandler... handlers) {
    this.name = name;
    this.handler = requireNonNull(handler, "connectionHandler");
    following = List.of(handlers);
  }

  @Override
  public Collection<CharSequence> requiredUpgradeHeaders() {
    return List.of(Http2CodecUtil.HTTP_UPGRADE_SETTINGS_HEADER);
  }

  /** Returns false, so that HTTP/1.1 goes on, unless the request has one set of valid settings. */
  @Override
  public boolean prepareUpgradeResponse(
      ChannelHandlerContext ctx, FullHttpRequest request, HttpHeaders responseHeaders) {
    List<String> values = request.headers().getAll(Http2CodecUtil.HTTP_UPGRADE_SETTINGS_HEADER);
    if (values.size() != 1) return false;
    try {
      settings =
          Http2Settings.parse(
              Unpooled.wrappedBuffer(Base64.getUrlDecoder().decode(values.getFirst())));
      return true;
    } catch (Http2Exception | IllegalArgumentException bad) {
      LOG.debug(
          ctx.channel() + " stays on HTTP/1.1, because its HTTP2-Settings are not valid", bad);
      return false;
    }
  }

  @Override
  public void upgradeTo(ChannelHandlerContext ctx, FullHttpRequest request) {
    ChannelPipeline pipeline = ctx.pipeline();
    pipeline.addAfter(ctx.name(), name, handler);
    String base = requireNonNull(pipeline.context(handler)).name();
    for (ChannelHandler each : following.reversed()) pipeline.addAfter(base, null, each);
    try {
      handler.onHttpServerUpgrade(settings);
      if (handler.connection().stream(HTTP_UPGRADE_STREAM_ID) instanceof ConnectionStream stream)
        stream.dropsBody = request.method().equals(HttpMethod.HEAD);
    } catch (Http2Exception failure) {
      ctx.fireExceptionCaught(failure);
    }
  }
}
