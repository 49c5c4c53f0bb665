package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;

/** The two URI schemes of RFC 9110 section 4.2. Immutable. */
public final class HttpScheme {
  public static final HttpScheme HTTP = new HttpScheme("http", 80);
  public static final HttpScheme HTTPS = new HttpScheme("https", 443);

  private final AsciiString name;
  private final int port;

  private HttpScheme(String name, int port) {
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
