package io.eddy.handler.codec.http.websocketx;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;

import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The server's handshake of RFC 6455. One thread at a time may use it. The request stays the
 * caller's; a close frame is taken over.
 */
public class WebSocketServerHandshaker13 extends WebSocketServerHandshaker {
  public static final String WEBSOCKET_13_ACCEPT_GUID = Handshakes.GUID;

  private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{22}==");

  public WebSocketServerHandshaker13(
      @Nullable String uri,
      @Nullable String subprotocols,
      boolean allowExtensions,
      int maxFramePayloadLength) {
    this(uri, subprotocols, allowExtensions, maxFramePayloadLength, false);
  }

  public WebSocketServerHandshaker13(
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

  public WebSocketServerHandshaker13(
      @Nullable String uri, @Nullable String subprotocols, WebSocketDecoderConfig decoderConfig) {
    super(WebSocketVersion.V13, uri, subprotocols, decoderConfig);
  }

  @Override
  protected WebSocketFrameDecoder newWebsocketDecoder() {
    return new WebSocket13FrameDecoder(decoderConfig());
  }

  @Override
  protected WebSocketFrameEncoder newWebSocketEncoder() {
    return new WebSocket13FrameEncoder(false);
  }

  @Override
  protected FullHttpResponse newHandshakeResponse(
      FullHttpRequest request, @Nullable HttpHeaders responseHeaders) {
    HttpHeaders asked = request.headers();
    String key = String.join(",", asked.getAll(HttpHeaderNames.SEC_WEBSOCKET_KEY));
    require(
        request,
        request.method().equals(HttpMethod.GET) && !request.protocolVersion().equals(HTTP_1_0),
        "be an HTTP/1.1 GET");
    require(
        request, Handshakes.namesUpgrade(asked), "have Upgrade: websocket and Connection: upgrade");
    require(
        request, KEY.matcher(key).matches(), "have one Sec-WebSocket-Key of 16 bytes in base64");
    require(
        request,
        HttpUtil.getContentLength(request, 0L) == 0 && !HttpUtil.isTransferEncodingChunked(request),
        "have no body");
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.SWITCHING_PROTOCOLS);
    HttpHeaders headers = response.headers();
    if (responseHeaders != null) headers.add(responseHeaders);
    headers
        .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE)
        .set(HttpHeaderNames.SEC_WEBSOCKET_ACCEPT, Handshakes.acceptanceOf(key));
    String offered = String.join(",", asked.getAll(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL));
    String subprotocol = offered.isEmpty() ? null : selectSubprotocol(offered);
    selected(subprotocol); // An override need not call the inherited method.
    if (subprotocol != null) headers.set(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, subprotocol);
    return response;
  }

  private static void require(HttpRequest request, boolean met, String rule) {
    if (!met)
      throw new WebSocketServerHandshakeException("A WebSocket handshake must " + rule, request);
  }
}
