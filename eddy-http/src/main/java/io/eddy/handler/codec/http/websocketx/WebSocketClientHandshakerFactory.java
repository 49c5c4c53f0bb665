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
    return newHandshaker(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        true,
        false);
  }

  public static WebSocketClientHandshaker newHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch) {
    return newHandshaker(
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

  public static WebSocketClientHandshaker newHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch,
      long forceCloseTimeoutMillis) {
    return newHandshaker(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        performMasking,
        allowMaskMismatch,
        forceCloseTimeoutMillis,
        false);
  }

  public static WebSocketClientHandshaker newHandshaker(
      URI uri,
      WebSocketVersion version,
      @Nullable String subprotocol,
      boolean allowExtensions,
      @Nullable HttpHeaders customHeaders,
      int maxFramePayloadLength,
      boolean performMasking,
      boolean allowMaskMismatch,
      long forceCloseTimeoutMillis,
      boolean absoluteUpgradeUrl) {
    return newHandshaker(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        performMasking,
        allowMaskMismatch,
        forceCloseTimeoutMillis,
        absoluteUpgradeUrl,
        true);
  }

  /**
   * Sets everything.
   *
   * @param performMasking false only for a server that allows unmasked frames. Default: true
   * @param allowMaskMismatch whether the server may mask its frames. Default: false
   * @param forceCloseTimeoutMillis how long {@code close} waits for the server; for ever unless
   *     positive. Default: 10 s
   * @param absoluteUpgradeUrl whether the request names the whole URI, as for a proxy. Default:
   *     false
   * @param generateOriginHeader whether to send the URI's origin if the custom headers have none.
   *     Default: true
   */
  public static WebSocketClientHandshaker newHandshaker(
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
    return new WebSocketClientHandshaker13(
        uri,
        version,
        subprotocol,
        allowExtensions,
        customHeaders,
        maxFramePayloadLength,
        performMasking,
        allowMaskMismatch,
        forceCloseTimeoutMillis,
        absoluteUpgradeUrl,
        generateOriginHeader);
  }
}
