package io.eddy.handler.codec.http.cookie;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@code Cookie} header, or null for no cookies. STRICT puts longer paths first.
 * Immutable.
 */
public final class ClientCookieEncoder {
  public static final ClientCookieEncoder STRICT = new ClientCookieEncoder(true);
  public static final ClientCookieEncoder LAX = new ClientCookieEncoder(false);

  private final boolean strict;

  private ClientCookieEncoder(boolean strict) {
    this.strict = strict;
  }

  public String encode(String name, String value) {
    return encode(new DefaultCookie(name, value));
  }

  public String encode(Cookie cookie) {
    return CookieSyntax.format(cookie, strict);
  }

  public @Nullable String encode(Cookie... cookies) {
    return encode(Arrays.asList(cookies));
  }

  public @Nullable String encode(Collection<? extends Cookie> cookies) {
    return encode((Iterable<? extends Cookie>) cookies);
  }

  public @Nullable String encode(Iterable<? extends Cookie> cookies) {
    List<Cookie> ordered = new ArrayList<>();
    cookies.forEach(ordered::add);
    if (strict)
      ordered.sort(
          Comparator.comparingInt(
              cookie -> cookie.path() == null ? Integer.MIN_VALUE : -cookie.path().length()));
    return ordered.isEmpty()
        ? null
        : ordered.stream().map(this::encode).collect(Collectors.joining("; "));
  }
}
