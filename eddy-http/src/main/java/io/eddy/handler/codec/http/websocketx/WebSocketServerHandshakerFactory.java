package io.eddy.handler.codec.http.websocketx;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponseStatus;
import org.jspecify.annotations.Nullable;

/**
 * Makes a handshaker for a request that names a version which Eddy speaks. Any thread may call it,
 * and the request stays the caller's.
 */
public class WebSocketServerHandshakerFactory {
  private final @Nullable String uri;
  private final @Nullable String subprotocols;
  private final WebSocketDecoderConfig decoderConfig;

  public WebSocketServerHandshakerFactory(
      @Nullable String uri, @Nullable String subprotocols, boolean allowExtensions) {
    this(uri, subprotocols, allowExtensions, FrameFormat.DEFAULT_MAX_PAYLOAD);
  }

  public WebSocketServerHandshakerFactory(
      @Nullable String uri,
      @Nullable String subprotocols,
      boolean allowExtensions,
      int maxFramePayloadLength) {
    this(uri, subprotocols, allowExtensions, maxFramePayloadLength, false);
  }

  public WebSocketServerHandshakerFactory(
      @Nullable String uri,
      @Nullable String subprotocols,
      boolean allowExtensions,
      int maxFramePayloadLength,
      boolean allowMaskMismatch) {
    this(
        uri,
        subprotocols,
        Handshakes.decoderConfig(allowExtensions, maxFramePayloadLength, allowMaskMismatch)
            .build());
  }

  public WebSocketServerHandshakerFactory(
      @Nullable String uri, @Nullable String subprotocols, WebSocketDecoderConfig decoderConfig) {
    this.uri = uri;
    this.subprotocols = subprotocols;
    this.decoderConfig = requireNonNull(decoderConfig, "decoderConfig");
  }

  /** Null for another version, which {@link #sendUnsupportedVersionResponse} answers. */
  public @Nullable WebSocketServerHandshaker newHandshaker(HttpRequest request) {
    return WebSocketVersion.V13
            .toHttpHeaderValue()
            .equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))
        ? new WebSocketServerHandshaker13(uri, subprotocols, decoderConfig)
        : null;
  }

  public static ChannelFuture sendUnsupportedVersionResponse(Channel channel) {
    return sendUnsupportedVersionResponse(channel, channel.newPromise());
  }

  public static ChannelFuture sendUnsupportedVersionResponse(
      Channel channel, ChannelPromise promise) {
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.UPGRADE_REQUIRED);
    response
        .headers()
        .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE)
        .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, WebSocketVersion.V13.toHttpHeaderValue())
        .setInt(HttpHeaderNames.CONTENT_LENGTH, 0);
    return channel.writeAndFlush(response, promise);
  }
}
