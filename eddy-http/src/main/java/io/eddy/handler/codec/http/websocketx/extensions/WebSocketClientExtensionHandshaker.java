package io.eddy.handler.codec.http.websocketx.extensions;

import org.jspecify.annotations.Nullable;

/** Offers one extension. It is called on the executor of its handler's context. */
public interface WebSocketClientExtensionHandshaker {
  WebSocketExtensionData newRequestData();

  /** Null if the server's answer is for another extension, or is not acceptable. */
  @Nullable WebSocketClientExtension handshakeExtension(WebSocketExtensionData answer);
}
