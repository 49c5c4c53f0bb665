package io.eddy.handler.codec.http.websocketx;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpContentCompressor;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpRequestDecoder;
import io.eddy.handler.codec.http.HttpResponseEncoder;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.HttpUtil;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Answers one opening handshake, and swaps the pipeline's HTTP codec for a frame codec. One thread
 * at a time may use it. The request stays the caller's; a close frame is taken over.
 */
public abstract class WebSocketServerHandshaker {
  public static final String SUB_PROTOCOL_WILDCARD = "*";

  private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{22}==");

  private final @Nullable String uri;
  private final List<String> subprotocols;
  private final WebSocketDecoderConfig decoderConfig;
  private volatile @Nullable String selectedSubprotocol;

  WebSocketServerHandshaker(
      @Nullable String uri, @Nullable String subprotocols, WebSocketDecoderConfig decoderConfig) {
    this.uri = uri;
    this.subprotocols = Handshakes.split(subprotocols);
    this.decoderConfig = requireNonNull(decoderConfig, "decoderConfig");
  }

  public @Nullable String uri() {
    return uri;
  }

  public Set<String> subprotocols() {
    return new LinkedHashSet<>(subprotocols);
  }

  public WebSocketVersion version() {
    return WebSocketVersion.V13;
  }

  public int maxFramePayloadLength() {
    return decoderConfig.maxFramePayloadLength();
  }

  public WebSocketDecoderConfig decoderConfig() {
    return decoderConfig;
  }

  public @Nullable String selectedSubprotocol() {
    return selectedSubprotocol;
  }

  public ChannelFuture handshake(Channel channel, FullHttpRequest request) {
    return handshake(channel, (HttpRequest) request);
  }

  public ChannelFuture handshake(Channel channel, HttpRequest request) {
    return handshake(channel, request, null, channel.newPromise());
  }

  public final ChannelFuture handshake(
      Channel channel,
      FullHttpRequest request,
      @Nullable HttpHeaders responseHeaders,
      ChannelPromise promise) {
    return handshake(channel, (HttpRequest) request, responseHeaders, promise);
  }

  /**
   * Throws {@link WebSocketServerHandshakeException}, having changed nothing, for a bad request.
   */
  public final ChannelFuture handshake(
      Channel channel,
      HttpRequest request,
      @Nullable HttpHeaders responseHeaders,
      ChannelPromise promise) {
    FullHttpResponse response = accept(request, responseHeaders);
    ChannelPromise written = promise.unvoid();
    Runnable change = () -> switchOver(channel, response, written);
    if (channel.eventLoop().inEventLoop()) change.run();
    else channel.eventLoop().execute(change);
    return written;
  }

  private void switchOver(Channel channel, FullHttpResponse response, ChannelPromise promise) {
    ChannelPipeline pipeline = channel.pipeline();
    try {
      Handshakes.install(
          pipeline, HttpServerCodec.class, HttpRequestDecoder.class, decoderConfig, false);
    } catch (RuntimeException failure) {
      promise.tryFailure(failure);
      return;
    }
    // The encoder stays until then, as a handler on the way may hold the response back.
    channel
        .writeAndFlush(response)
        .addListener(written -> {
          Throwable cause = written.cause();
          if (cause != null) {
            promise.tryFailure(cause);
            return;
          }
          Handshakes.remove(
              pipeline,
              List.of(
                  HttpContentCompressor.class, HttpResponseEncoder.class, HttpServerCodec.class));
          promise.trySuccess();
        });
    HttpServerCodec codec = pipeline.get(HttpServerCodec.class);
    if (codec != null) codec.removeInboundHandler();
    Handshakes.remove(pipeline, List.of(HttpObjectAggregator.class, HttpRequestDecoder.class));
  }

  private FullHttpResponse accept(HttpRequest request, @Nullable HttpHeaders extra) {
    HttpHeaders asked = request.headers();
    String key = String.join(",", asked.getAll(HttpHeaderNames.SEC_WEBSOCKET_KEY));
    require(
        request.method().equals(HttpMethod.GET) && !request.protocolVersion().equals(HTTP_1_0),
        "be an HTTP/1.1 GET");
    require(Handshakes.namesUpgrade(asked), "have Upgrade: websocket and Connection: upgrade");
    require(KEY.matcher(key).matches(), "have one Sec-WebSocket-Key of 16 bytes in base64");
    require(
        HttpUtil.getContentLength(request, 0L) == 0 && !HttpUtil.isTransferEncodingChunked(request),
        "have no body");
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.SWITCHING_PROTOCOLS);
    HttpHeaders headers = response.headers();
    if (extra != null) headers.add(extra);
    headers
        .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE)
        .set(HttpHeaderNames.SEC_WEBSOCKET_ACCEPT, Handshakes.acceptanceOf(key));
    selectedSubprotocol =
        selectSubprotocol(String.join(",", asked.getAll(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL)));
    if (selectedSubprotocol != null)
      headers.set(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, selectedSubprotocol);
    return response;
  }

  private static void require(boolean met, String rule) {
    if (!met) throw new WebSocketServerHandshakeException("A WebSocket handshake must " + rule);
  }

  /** The first of the client's that this supports, or null. */
  protected @Nullable String selectSubprotocol(@Nullable String requested) {
    return Handshakes.split(requested).stream()
        .filter(each -> subprotocols.contains(each) || subprotocols.contains(SUB_PROTOCOL_WILDCARD))
        .findFirst()
        .orElse(null);
  }

  /** Sends the frame, and then closes the connection. */
  public ChannelFuture close(Channel channel, CloseWebSocketFrame frame) {
    return close(channel, frame, channel.newPromise());
  }

  public ChannelFuture close(Channel channel, CloseWebSocketFrame frame, ChannelPromise promise) {
    return channel.writeAndFlush(frame, promise.unvoid()).addListener(ChannelFutureListener.CLOSE);
  }

  public ChannelFuture close(ChannelHandlerContext ctx, CloseWebSocketFrame frame) {
    return ctx.writeAndFlush(frame).addListener(ChannelFutureListener.CLOSE);
  }
}
