package io.eddy.handler.codec.http.websocketx;

import io.eddy.util.AsciiString;

/** The two URI schemes of RFC 6455 section 3. Immutable. */
public final class WebSocketScheme {
  public static final WebSocketScheme WS = new WebSocketScheme("ws", 80);
  public static final WebSocketScheme WSS = new WebSocketScheme("wss", 443);

  private final AsciiString name;
  private final int port;

  private WebSocketScheme(String name, int port) {
    this.name = AsciiString.cached(name);
    this.port = port;
  }

  /** In lower case, without a colon. */
  public AsciiString name() {
    return name;
  }

  /** The port of a URI that names none. */
  public int port() {
    return port;
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
