package io.eddy.handler.codec.http.cookie;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cookie, for one thread at a time. Two are the same one if their names, paths and domains are.
 */
public class DefaultCookie implements Cookie {
  private static final Comparator<Cookie> ORDER =
      Comparator.comparing(Cookie::name)
          .thenComparing(cookie -> Objects.toString(cookie.path(), ""))
          .thenComparing(
              cookie -> Objects.toString(cookie.domain(), ""), String.CASE_INSENSITIVE_ORDER);

  private final String name;
  private String value;
  private boolean wrap;
  private @Nullable String domain;
  private @Nullable String path;
  private long maxAge = UNDEFINED_MAX_AGE;
  private boolean secure;
  private boolean httpOnly;
  private boolean partitioned;
  private CookieHeaderNames.@Nullable SameSite sameSite;

  public DefaultCookie(String name, String value) {
    if (name.isBlank()) throw new IllegalArgumentException("A cookie's name cannot be empty");
    this.name = name.trim();
    this.value = requireNonNull(value, "value");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String value() {
    return value;
  }

  @Override
  public void setValue(String value) {
    this.value = requireNonNull(value, "value");
  }

  @Override
  public boolean wrap() {
    return wrap;
  }

  @Override
  public void setWrap(boolean wrap) {
    this.wrap = wrap;
  }

  @Override
  public @Nullable String domain() {
    return domain;
  }

  @Override
  public void setDomain(@Nullable String domain) {
    this.domain = attribute("domain", domain);
  }

  @Override
  public @Nullable String path() {
    return path;
  }

  @Override
  public void setPath(@Nullable String path) {
    this.path = attribute("path", path);
  }

  private static @Nullable String attribute(String what, @Nullable String text) {
    return text == null || text.isBlank() ? null : CookieSyntax.checked(what, text.trim());
  }

  @Override
  public long maxAge() {
    return maxAge;
  }

  @Override
  public void setMaxAge(long maxAge) {
    this.maxAge = maxAge;
  }

  @Override
  public boolean isSecure() {
    return secure;
  }

  @Override
  public void setSecure(boolean secure) {
    this.secure = secure;
  }

  @Override
  public boolean isHttpOnly() {
    return httpOnly;
  }

  @Override
  public void setHttpOnly(boolean httpOnly) {
    this.httpOnly = httpOnly;
  }

  public boolean isPartitioned() {
    return partitioned;
  }

  public void setPartitioned(boolean partitioned) {
    this.partitioned = partitioned;
  }

  public CookieHeaderNames.@Nullable SameSite sameSite() {
    return sameSite;
  }

  public void setSameSite(CookieHeaderNames.@Nullable SameSite sameSite) {
    this.sameSite = sameSite;
  }

  @Override
  public int compareTo(Cookie other) {
    return ORDER.compare(this, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cookie that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name + '=' + value;
  }
}
