package io.eddy.handler.codec.http.cookie;

import org.jspecify.annotations.Nullable;

/** A cookie's name, value and attributes. One thread at a time may use it. */
public interface Cookie extends Comparable<Cookie> {
  /** The cookie lasts as long as the browser's session. */
  long UNDEFINED_MAX_AGE = Long.MIN_VALUE;

  String name();

  String value();

  void setValue(String value);

  /** Whether the value is sent in double quotes. */
  boolean wrap();

  void setWrap(boolean wrap);

  @Nullable String domain();

  void setDomain(@Nullable String domain);

  @Nullable String path();

  void setPath(@Nullable String path);

  /** How many seconds the cookie lasts, or {@link #UNDEFINED_MAX_AGE}. */
  long maxAge();

  void setMaxAge(long maxAge);

  boolean isSecure();

  void setSecure(boolean secure);

  boolean isHttpOnly();

  void setHttpOnly(boolean httpOnly);
}
