package io.eddy.handler.codec.http.websocketx.extensions;

/** The client's side of an agreed extension. */
public interface WebSocketClientExtension extends WebSocketExtension {}
