package io.eddy.handler.codec.base64;

/** The alphabets of RFC 4648. Any thread may use them. */
public enum Base64Dialect {
  /** With {@code +} and {@code /}. Lines are broken by default. */
  STANDARD,
  /** With {@code -} and {@code _}. */
  URL_SAFE
}
