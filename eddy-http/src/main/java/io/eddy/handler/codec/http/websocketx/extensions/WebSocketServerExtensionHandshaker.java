package io.eddy.handler.codec.http.websocketx.extensions;

import org.jspecify.annotations.Nullable;

/** Accepts offers of one extension. It is called on the executor of its handler's context. */
public interface WebSocketServerExtensionHandshaker {
  /** Returns the extension if it accepts one of the client's offers, or null to decline it. */
  @Nullable WebSocketServerExtension handshakeExtension(WebSocketExtensionData offer);
}
