package io.eddy.handler.codec.http.websocketx;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;

import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import java.net.URI;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The client's handshake of RFC 6455. Any thread may start it, and the handler that reads the
 * response finishes it. The response stays the caller's; a close frame is taken over.
 */
public class WebSocketClientHandshaker13 extends WebSocketClientHandshaker {
  public static final String MAGIC_GUID = Handshakes.GUID;

  private final boolean allowExtensions;
  private final boolean performMasking;
  private final boolean allowMaskMismatch;

  /** What must answer the latest request's key. */
  private volatile @Nullable String expectedAcceptance;

  public WebSocketClientHandshaker13(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength) {
    this(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        true,
        false);
  }

  public WebSocketClientHandshaker13(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch) {
    this(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        performMasking,
        allowMaskMismatch,
        WebSocketProtocolHandler.TIMEOUT_MILLIS);
  }

  public WebSocketClientHandshaker13(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch,
      long forceCloseTimeoutMillis) {
    this(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        performMasking,
        allowMaskMismatch,
        forceCloseTimeoutMillis,
        false,
        true);
  }

  WebSocketClientHandshaker13(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch,
      long forceCloseTimeoutMillis,
      boolean absoluteUpgradeUrl,
      boolean generateOriginHeader) {
    super(
        uri,
        version,
        subprotocol,
        customHeaders,
        maxFramePayloadLength,
        forceCloseTimeoutMillis,
        absoluteUpgradeUrl,
        generateOriginHeader);
    if (version == WebSocketVersion.V00 || version == WebSocketVersion.UNKNOWN)
      throw new WebSocketClientHandshakeException(
          "WebSocket version " + version + " is not spoken; use V13");
    this.allowExtensions = allowExtensions;
    this.performMasking = performMasking;
    this.allowMaskMismatch = allowMaskMismatch;
  }

  public boolean isAllowExtensions() {
    return allowExtensions;
  }

  public boolean isPerformMasking() {
    return performMasking;
  }

  public boolean isAllowMaskMismatch() {
    return allowMaskMismatch;
  }

  @Override
  public WebSocketClientHandshaker13 setForceCloseTimeoutMillis(long millis) {
    super.setForceCloseTimeoutMillis(millis);
    return this;
  }

  @Override
  protected FullHttpRequest newHandshakeRequest() {
    byte[] nonce = new byte[Handshakes.KEY_BYTES];
    new SecureRandom().nextBytes(nonce);
    String key = Base64.getEncoder().encodeToString(nonce);
    expectedAcceptance = Handshakes.acceptanceOf(key);

    var request = new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, upgradeUrl(uri()));
    HttpHeaders headers = request.headers();
    if (customHeaders != null) headers.add(customHeaders);
    String host = hostAndPort(uri());
    if (host != null) addHostAndOrigin(headers, host);
    headers
        .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE)
        .set(HttpHeaderNames.SEC_WEBSOCKET_KEY, key)
        .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, version().toHttpHeaderValue());
    String subprotocols = expectedSubprotocol();
    if (subprotocols != null && !subprotocols.isBlank())
      headers.set(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, subprotocols);
    return request;
  }

  /** Without the port, if that is the scheme's own. */
  private void addHostAndOrigin(HttpHeaders headers, String hostAndPort) {
    String scheme = uri().getScheme();
    boolean secure = "wss".equalsIgnoreCase(scheme) || "https".equalsIgnoreCase(scheme);
    String host = hostAndPort.replaceFirst(secure ? ":(443)?$" : ":(80)?$", "");
    if (!headers.contains(HttpHeaderNames.HOST)) headers.set(HttpHeaderNames.HOST, host);
    CharSequence origin =
        version() == WebSocketVersion.V13 ? HttpHeaderNames.ORIGIN : "sec-websocket-origin";
    if (generateOriginHeader && !headers.contains(origin))
      headers.set(origin, (secure ? "https://" : "http://") + host.toLowerCase(Locale.ROOT));
  }

  @Override
  protected void verify(FullHttpResponse response) {
    HttpHeaders headers = response.headers();
    int code = response.status().code();
    if (code != 101) throw refusal("the server answered " + code + " instead of 101", response);
    if (!Handshakes.namesUpgrade(headers))
      throw refusal("the server switched to another protocol", response);
    String acceptance = headers.get(HttpHeaderNames.SEC_WEBSOCKET_ACCEPT);
    if (acceptance == null || !acceptance.equals(expectedAcceptance))
      throw refusal("Sec-WebSocket-Accept does not match the key", response);
    if (headers.contains(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS) && !allowExtensions)
      throw refusal("the server named an extension that was not offered", response);
  }

  @Override
  protected WebSocketFrameDecoder newWebsocketDecoder() {
    return new WebSocket13FrameDecoder(
        false, allowExtensions, maxFramePayloadLength(), allowMaskMismatch);
  }

  @Override
  protected WebSocketFrameEncoder newWebSocketEncoder() {
    return new WebSocket13FrameEncoder(performMasking);
  }
}
