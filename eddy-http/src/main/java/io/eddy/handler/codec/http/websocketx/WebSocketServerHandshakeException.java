package io.eddy.handler.codec.http.websocketx;

import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** A request is not a sound opening handshake. */
public final class WebSocketServerHandshakeException extends WebSocketHandshakeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable HttpRequest request;

  public WebSocketServerHandshakeException(String message) {
    this(message, null);
  }

  public WebSocketServerHandshakeException(String message, @Nullable HttpRequest request) {
    super(message);
    this.request =
        request == null
            ? null
            : new DefaultHttpRequest(
                request.protocolVersion(), request.method(), request.uri(), request.headers());
  }

  /** The head of the request, if it was given. */
  public @Nullable HttpRequest request() {
    return request;
  }
}
