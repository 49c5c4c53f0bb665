package io.eddy.handler.codec.http.websocketx;

/** The opening handshake failed. */
public class WebSocketHandshakeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public WebSocketHandshakeException(String message) {
    super(message);
  }

  public WebSocketHandshakeException(String message, Throwable cause) {
    super(message, cause);
  }
}
