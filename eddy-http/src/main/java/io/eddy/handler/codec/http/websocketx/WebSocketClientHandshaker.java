package io.eddy.handler.codec.http.websocketx;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpClientCodec;
import io.eddy.handler.codec.http.HttpContentDecompressor;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpRequestEncoder;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseDecoder;
import java.net.URI;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Makes one opening handshake, and swaps the pipeline's HTTP codec for a frame codec. Any thread
 * may start it, and the handler that reads the response finishes it. The response stays the
 * caller's; a close frame is taken over.
 */
public abstract class WebSocketClientHandshaker {
  private final URI uri;
  private final @Nullable String expectedSubprotocol;
  private final @Nullable HttpHeaders customHeaders;
  private final WebSocketDecoderConfig decoderConfig;
  private final String key;

  /** Set before the handshake. */
  boolean generatesOrigin = true;

  private volatile @Nullable String actualSubprotocol;
  private volatile boolean complete;

  WebSocketClientHandshaker(
      URI uri,
      @Nullable String subprotocol,
      @Nullable HttpHeaders customHeaders,
      WebSocketDecoderConfig decoderConfig) {
    this.uri = requireNonNull(uri, "uri");
    this.expectedSubprotocol = subprotocol;
    this.customHeaders = customHeaders;
    this.decoderConfig = decoderConfig;
    byte[] nonce = new byte[Handshakes.KEY_BYTES];
    new SecureRandom().nextBytes(nonce);
    key = Base64.getEncoder().encodeToString(nonce);
  }

  public URI uri() {
    return uri;
  }

  public WebSocketVersion version() {
    return WebSocketVersion.V13;
  }

  public int maxFramePayloadLength() {
    return decoderConfig.maxFramePayloadLength();
  }

  public boolean isHandshakeComplete() {
    return complete;
  }

  public @Nullable String expectedSubprotocol() {
    return expectedSubprotocol;
  }

  public @Nullable String actualSubprotocol() {
    return actualSubprotocol;
  }

  /** Sends the request. The future tells only that it was written. */
  public ChannelFuture handshake(Channel channel) {
    return handshake(channel, channel.newPromise());
  }

  public final ChannelFuture handshake(Channel channel, ChannelPromise promise) {
    String path = uri.getRawPath() == null || uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
    var request =
        new DefaultFullHttpRequest(
            HTTP_1_1,
            HttpMethod.GET,
            uri.getRawQuery() == null ? path : path + '?' + uri.getRawQuery());
    HttpHeaders headers = request.headers();
    if (customHeaders != null) headers.add(customHeaders);
    String host = host();
    if (!headers.contains(HttpHeaderNames.HOST)) {
      if (host == null)
        return promise.setFailure(new IllegalArgumentException("The WebSocket URI has no host"));
      headers.set(HttpHeaderNames.HOST, host);
    }
    if (generatesOrigin && host != null && !headers.contains(HttpHeaderNames.ORIGIN))
      headers.set(
          HttpHeaderNames.ORIGIN,
          (isSecure() ? "https://" : "http://") + host.toLowerCase(Locale.ROOT));
    headers
        .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE)
        .set(HttpHeaderNames.SEC_WEBSOCKET_KEY, key)
        .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, version().toHttpHeaderValue());
    if (expectedSubprotocol != null && !expectedSubprotocol.isBlank())
      headers.set(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, expectedSubprotocol);
    return channel.writeAndFlush(request, promise);
  }

  private boolean isSecure() {
    return "wss".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
  }

  /** With its port, unless that is the scheme's own. URI.getHost() refuses an underscore. */
  private @Nullable String host() {
    String authority = uri.getRawAuthority();
    if (authority == null) return null;
    String host = authority.substring(authority.indexOf('@') + 1);
    return host.replaceFirst(isSecure() ? ":(443)?$" : ":(80)?$", "");
  }

  /** Call it while reading the response. Throws {@link WebSocketClientHandshakeException}. */
  public final void finishHandshake(Channel channel, FullHttpResponse response) {
    finish(channel, response);
  }

  final void finish(Channel channel, HttpResponse response) {
    String fault = faultIn(response);
    if (fault != null)
      throw new WebSocketClientHandshakeException(
          "The WebSocket handshake failed: " + fault, response);
    actualSubprotocol = response.headers().get(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL);
    Handshakes.install(
        channel.pipeline(), HttpClientCodec.class, HttpResponseDecoder.class, decoderConfig, true);
    complete = true;
    Handshakes.remove(
        channel.pipeline(),
        List.of(
            HttpContentDecompressor.class,
            HttpObjectAggregator.class,
            HttpRequestEncoder.class,
            HttpResponseDecoder.class,
            HttpClientCodec.class));
  }

  private @Nullable String faultIn(HttpResponse response) {
    HttpHeaders headers = response.headers();
    String chosen = headers.get(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL);
    List<String> offered = Handshakes.split(expectedSubprotocol);
    Throwable cause = response.decoderResult().cause();
    if (cause != null) return cause.getMessage();
    if (response.status().code() != 101)
      return "the server answered " + response.status().code() + " instead of 101";
    if (!Handshakes.namesUpgrade(headers)) return "the server switched to another protocol";
    if (!Handshakes.acceptanceOf(key).equals(headers.get(HttpHeaderNames.SEC_WEBSOCKET_ACCEPT)))
      return "Sec-WebSocket-Accept does not match the key";
    if (chosen == null ? !offered.isEmpty() : !offered.contains(chosen))
      return "the server chose none of the subprotocols " + offered;
    if (headers.contains(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS)
        && !decoderConfig.allowExtensions())
      return "the server named an extension that was not offered";
    return null;
  }

  /** Sends the frame, and closes the connection if the server has not done so in 10 s. */
  public ChannelFuture close(Channel channel, CloseWebSocketFrame frame) {
    return channel
        .writeAndFlush(frame)
        .addListener(_ ->
            WebSocketProtocolHandler.closeAfter(channel, WebSocketProtocolHandler.TIMEOUT_MILLIS));
  }
}
