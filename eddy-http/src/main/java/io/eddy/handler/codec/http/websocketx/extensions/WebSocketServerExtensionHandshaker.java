package io.eddy.handler.codec.http.websocketx.extensions;

import org.jspecify.annotations.Nullable;

/** Accepts offers of one extension. It is called on the executor of its handler's context. */
public interface WebSocketServerExtensionHandshaker {
  /** Null to decline. */
  @Nullable WebSocketServerExtension handshakeExtension(WebSocketExtensionData offer);
}
