/**
 * The negotiation of WebSocket extensions, by RFC 6455 section 9. For compression, the {@code
 * compression} package has ready handlers. For an extension of your own, give a handshaker to a
 * {@link WebSocketServerExtensionHandler} or a {@link WebSocketClientExtensionHandler}.
 */
package io.eddy.handler.codec.http.websocketx.extensions;
