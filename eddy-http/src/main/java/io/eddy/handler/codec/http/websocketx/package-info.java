/**
 * WebSocket by RFC 6455, for servers and clients.
 *
 * <p>Add a {@link WebSocketServerProtocolHandler} or a {@link WebSocketClientProtocolHandler} after
 * the HTTP codec. It makes the opening handshake and answers pings and close frames, and later
 * handlers then read and write {@link WebSocketFrame}s. A {@link WebSocketFrameAggregator} joins
 * fragments into whole messages. Whoever receives a frame releases it.
 */
package io.eddy.handler.codec.http.websocketx;
