package io.eddy.handler.codec.http.cookie;

import io.eddy.handler.codec.DateFormatter;
import io.eddy.util.internal.Simulator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;

/**
 * Writes {@code Set-Cookie} headers. Given several cookies of one name, STRICT keeps the last.
 * Immutable.
 */
public final class ServerCookieEncoder {
  public static final ServerCookieEncoder STRICT = new ServerCookieEncoder(true);
  public static final ServerCookieEncoder LAX = new ServerCookieEncoder(false);

  /** Keeps the year of Expires to four digits. */
  private static final long CENTURY_SECONDS = Duration.ofDays(36_500).toSeconds();

  private final boolean strict;

  private ServerCookieEncoder(boolean strict) {
    this.strict = strict;
  }

  /**
   * Returns the value of one {@code Set-Cookie} header. Throws {@link IllegalArgumentException} for
   * a character that a cookie cannot hold.
   */
  public String encode(String name, String value) {
    return encode(new DefaultCookie(name, value));
  }

  /**
   * Returns the value of one {@code Set-Cookie} header. Throws {@link IllegalArgumentException} for
   * a character that a cookie cannot hold.
   */
  public String encode(Cookie cookie) {
    var header = new StringJoiner("; ").add(CookieSyntax.format(cookie, strict));
    if (cookie.maxAge() != Cookie.UNDEFINED_MAX_AGE) {
      Instant expiry =
          Simulator.timeOfDayOrReal()
              .plusSeconds(Math.clamp(cookie.maxAge(), -CENTURY_SECONDS, CENTURY_SECONDS));
      header.add("Max-Age=" + cookie.maxAge()).add("Expires=" + DateFormatter.format(expiry));
    }
    String path = cookie.path();
    String domain = cookie.domain();
    if (path != null) header.add("Path=" + CookieSyntax.checked("path", path));
    if (domain != null) header.add("Domain=" + CookieSyntax.checked("domain", domain));
    if (cookie.isSecure()) header.add("Secure");
    if (cookie.isHttpOnly()) header.add("HTTPOnly");
    if (cookie instanceof DefaultCookie full) {
      if (full.sameSite() != null) header.add("SameSite=" + full.sameSite());
      if (full.isPartitioned()) header.add("Partitioned");
    }
    return header.toString();
  }

  /** Returns a value for each {@code Set-Cookie} header. They must not be joined into one. */
  public List<String> encode(Cookie... cookies) {
    return encode(Arrays.asList(cookies));
  }

  /** Returns a value for each {@code Set-Cookie} header. They must not be joined into one. */
  public List<String> encode(Collection<? extends Cookie> cookies) {
    return encode((Iterable<? extends Cookie>) cookies);
  }

  /** Returns a value for each {@code Set-Cookie} header. They must not be joined into one. */
  public List<String> encode(Iterable<? extends Cookie> cookies) {
    var headers = new LinkedHashMap<Object, String>();
    for (Cookie cookie : cookies)
      headers.putLast(strict ? cookie.name() : headers.size(), encode(cookie));
    return new ArrayList<>(headers.values());
  }
}
