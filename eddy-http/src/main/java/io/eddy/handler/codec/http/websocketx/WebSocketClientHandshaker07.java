package io.eddy.handler.codec.http.websocketx;

import io.eddy.handler.codec.http.HttpHeaders;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** The client's handshake of draft 7. Only its version and its origin field's name differ. */
public class WebSocketClientHandshaker07 extends WebSocketClientHandshaker13 {
  public WebSocketClientHandshaker07(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength) {
    super(uri, version, subprotocol, allowExtensions, customHeaders, maxFramePayloadLength);
  }

  public WebSocketClientHandshaker07(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch) {
    super(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        performMasking,
        allowMaskMismatch);
  }

  public WebSocketClientHandshaker07(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch,
      long forceCloseTimeoutMillis) {
    super(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        performMasking,
        allowMaskMismatch,
        forceCloseTimeoutMillis);
  }
}
