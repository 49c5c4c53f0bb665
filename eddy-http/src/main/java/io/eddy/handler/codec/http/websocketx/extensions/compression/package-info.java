/**
 * WebSocket compression: permessage-deflate of RFC 7692, and the draft before it. Put a {@link
 * WebSocketServerCompressionHandler} or a {@link WebSocketClientCompressionHandler} between the
 * HTTP codec and the protocol handler, and turn {@code allowExtensions} on in the latter.
 */
package io.eddy.handler.codec.http.websocketx.extensions.compression;
