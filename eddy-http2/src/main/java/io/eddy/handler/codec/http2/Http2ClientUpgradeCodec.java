package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpClientUpgradeHandler;
import io.eddy.handler.codec.http.HttpRequest;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets an {@link HttpClientUpgradeHandler} switch to h2c. The response comes on stream 1. */
public class Http2ClientUpgradeCodec implements HttpClientUpgradeHandler.UpgradeCodec {
  private final @Nullable String name;
  private final Http2ConnectionHandler handler;
  private final ChannelHandler first;
  private final @Nullable ChannelHandler second;

  /** {@code upgradeTo} is added in the codec's place, and must add the codec itself. */
  public Http2ClientUpgradeCodec(Http2FrameCodec codec, ChannelHandler upgradeTo) {
    this(null, codec, upgradeTo);
  }

  public Http2ClientUpgradeCodec(
      @Nullable String name, Http2FrameCodec codec, ChannelHandler upgradeTo) {
    this(name, codec, upgradeTo, null);
  }

  public Http2ClientUpgradeCodec(Http2ConnectionHandler handler) {
    this((String) null, handler);
  }

  public Http2ClientUpgradeCodec(@Nullable String name, Http2ConnectionHandler handler) {
    this(name, handler, handler, null);
  }

  public Http2ClientUpgradeCodec(
      Http2ConnectionHandler handler, Http2MultiplexHandler multiplexer) {
    this(null, handler, multiplexer);
  }

  public Http2ClientUpgradeCodec(
      @Nullable String name, Http2ConnectionHandler handler, Http2MultiplexHandler multiplexer) {
    this(name, handler, handler, multiplexer);
  }

  private Http2ClientUpgradeCodec(
      @Nullable String name,
      Http2ConnectionHandler handler,
      ChannelHandler first,
      @Nullable ChannelHandler second) {
    this.name = name;
    this.handler = requireNonNull(handler, "connectionHandler");
    this.first = requireNonNull(first, "upgradeToHandler");
    this.second = second;
  }

  @Override
  public CharSequence protocol() {
    return Http2CodecUtil.HTTP_UPGRADE_PROTOCOL_NAME;
  }

  @Override
  public Collection<CharSequence> setUpgradeHeaders(
      ChannelHandlerContext ctx, HttpRequest request) {
    ByteBuf payload = Unpooled.buffer();
    handler.decoder().localSettings().writeTo(payload);
    String encoded =
        Base64.getUrlEncoder().withoutPadding().encodeToString(ByteBufUtil.getBytes(payload));
    request.headers().set(Http2CodecUtil.HTTP_UPGRADE_SETTINGS_HEADER, encoded);
    return List.of(Http2CodecUtil.HTTP_UPGRADE_SETTINGS_HEADER);
  }

  @Override
  public void upgradeTo(ChannelHandlerContext ctx, FullHttpResponse response) throws Exception {
    ChannelPipeline pipeline = ctx.pipeline();
    pipeline.addAfter(ctx.name(), name, first);
    if (second != null)
      pipeline.addAfter(requireNonNull(pipeline.context(handler)).name(), null, second);
    handler.onHttpClientUpgrade();
  }
}
