package io.eddy.handler.codec.http.cookie;

import io.eddy.handler.codec.DateFormatter;
import io.eddy.util.internal.Simulator;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@code Set-Cookie} header. Attributes that are unknown or malformed are ignored.
 * Immutable.
 */
public final class ClientCookieDecoder extends CookieDecoder {
  public static final ClientCookieDecoder STRICT = new ClientCookieDecoder(true);
  public static final ClientCookieDecoder LAX = new ClientCookieDecoder(false);

  private static final Pattern SECONDS_FORM = Pattern.compile("-?\\d+");

  private static final Pattern LEADING_SEPARATORS = Pattern.compile("^[; \\t]++");

  private final boolean strict;

  private ClientCookieDecoder(boolean strict) {
    this.strict = strict;
  }

  /** Null if the name and value are not acceptable. */
  public @Nullable Cookie decode(String header) {
    String[] parts = LEADING_SEPARATORS.matcher(header).replaceFirst("").split(";", -1);
    DefaultCookie cookie = CookieSyntax.parse(withoutListComma(parts[0].trim()), strict);
    if (cookie == null) return null;
    Instant expiry = null;
    for (int i = 1; i < parts.length; i++) {
      if (!CookieSyntax.isText(parts[i])) continue;
      String[] attribute = parts[i].split("=", 2);
      String value = attribute.length < 2 ? "" : attribute[1].trim();
      switch (attribute[0].trim().toLowerCase(Locale.ROOT)) {
        case "path" -> cookie.setPath(value);
        case "domain" -> cookie.setDomain(value);
        case "secure" -> cookie.setSecure(true);
        case "httponly" -> cookie.setHttpOnly(true);
        case "partitioned" -> cookie.setPartitioned(true);
        case "expires" -> {
          Instant time = DateFormatter.parse(value);
          if (time != null) expiry = time;
        }
        case "max-age" -> {
          if (SECONDS_FORM.matcher(value).matches()) cookie.setMaxAge(seconds(value));
        }
        case "samesite" ->
            Stream.of(CookieHeaderNames.SameSite.values())
                .filter(each -> each.name().equalsIgnoreCase(value))
                .forEach(cookie::setSameSite);
        default -> {}
      }
    }
    if (expiry != null && cookie.maxAge() == Cookie.UNDEFINED_MAX_AGE)
      cookie.setMaxAge(expiry.getEpochSecond() - Simulator.timeOfDayOrReal().getEpochSecond());
    return cookie;
  }

  /** RFC 2109 listed cookies with commas. One that can be part of the value stays there. */
  private String withoutListComma(String pair) {
    return pair.endsWith(strict ? "," : "\",") ? pair.substring(0, pair.length() - 1) : pair;
  }

  private static long seconds(String number) {
    try {
      return number.startsWith("-") ? 0 : Long.parseLong(number);
    } catch (NumberFormatException tooLarge) {
      return Long.MAX_VALUE;
    }
  }
}
