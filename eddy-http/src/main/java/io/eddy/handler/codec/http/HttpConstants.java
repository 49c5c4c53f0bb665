package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/** The bytes of HTTP's syntax. Any thread may use them. */
public final class HttpConstants {
  public static final byte SP = ' ';
  public static final byte HT = '\t';
  public static final byte CR = '\r';
  public static final byte LF = '\n';
  public static final byte EQUALS = '=';
  public static final byte COLON = ':';
  public static final byte SEMICOLON = ';';
  public static final byte COMMA = ',';
  public static final byte DOUBLE_QUOTE = '"';
  public static final char SP_CHAR = ' ';

  /** Of query strings. */
  public static final Charset DEFAULT_CHARSET = UTF_8;

  private HttpConstants() {}
}
