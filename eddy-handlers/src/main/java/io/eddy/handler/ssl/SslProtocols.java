package io.eddy.handler.ssl;

/** Names for {@link SslContextBuilder#protocols}. Immutable. */
public final class SslProtocols {
  public static final String TLS_v1_2 = "TLSv1.2";
  public static final String TLS_v1_3 = "TLSv1.3";

  private SslProtocols() {}
}
