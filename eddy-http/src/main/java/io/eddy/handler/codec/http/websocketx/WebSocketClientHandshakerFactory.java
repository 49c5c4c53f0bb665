package io.eddy.handler.codec.http.websocketx;

import io.eddy.handler.codec.http.HttpHeaders;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Makes a client's handshakers. Any thread may call it. */
public final class WebSocketClientHandshakerFactory {
  private WebSocketClientHandshakerFactory() {}

  public static WebSocketClientHandshaker newHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders) {
    return newHandshaker(
        uri, version, subprotocol, allowExtensions, customHeaders, FrameFormat.DEFAULT_MAX_PAYLOAD);
  }

  public static WebSocketClientHandshaker newHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength) {
    return new WebSocketClientHandshaker13(
        uri, version, subprotocol, allowExtensions, customHeaders, maxFramePayloadLength);
  }
}
