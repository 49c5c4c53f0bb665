package io.eddy.handler.ssl;

/** Names for ALPN. Immutable. */
public final class ApplicationProtocolNames {
  public static final String HTTP_2 = "h2";
  public static final String HTTP_1_1 = "http/1.1";

  private ApplicationProtocolNames() {}
}
