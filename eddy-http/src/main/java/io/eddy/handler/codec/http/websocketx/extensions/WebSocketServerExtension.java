package io.eddy.handler.codec.http.websocketx.extensions;

/** The server's side of an agreed extension. */
public interface WebSocketServerExtension extends WebSocketExtension {
  /** What the handshake's response says of it. The name is spelled as in Netty. */
  WebSocketExtensionData newReponseData();
}
