package io.eddy.handler.codec.http.cookie;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads a {@code Cookie} header, and skips the pairs that are not acceptable. Immutable. */
public final class ServerCookieDecoder extends CookieDecoder {
  public static final ServerCookieDecoder STRICT = new ServerCookieDecoder(true);
  public static final ServerCookieDecoder LAX = new ServerCookieDecoder(false);

  private final boolean strict;

  private ServerCookieDecoder(boolean strict) {
    this.strict = strict;
  }

  /** Every acceptable cookie, in the order sent, even if names repeat. */
  public List<Cookie> decodeAll(String header) {
    List<Cookie> cookies = new ArrayList<>();
    // RFC 2965, which the JDK's client follows, puts attributes such as $Path among the cookies.
    boolean versioned = header.regionMatches(true, 0, "$Version=", 0, "$Version=".length());
    for (String pair : header.split(";", -1)) {
      Cookie cookie = CookieSyntax.parse(pair, strict);
      if (cookie != null && !(versioned && cookie.name().startsWith("$"))) cookies.add(cookie);
    }
    return cookies;
  }

  /** The first cookie of each name, sorted by name. */
  public Set<Cookie> decode(String header) {
    return new TreeSet<>(decodeAll(header));
  }
}
