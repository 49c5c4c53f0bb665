package io.eddy.handler.codec.http.cookie;

/** The values of cookie attributes. Immutable. */
public final class CookieHeaderNames {
  /** When a browser sends the cookie with a request that another site starts. */
  public enum SameSite {
    Lax,
    Strict,
    None
  }

  private CookieHeaderNames() {}
}
