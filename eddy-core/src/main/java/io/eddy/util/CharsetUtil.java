package io.eddy.util;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** The standard charsets, under the names that ported programs use. Immutable. */
public final class CharsetUtil {
  public static final Charset UTF_8 = StandardCharsets.UTF_8;
  public static final Charset UTF_16 = StandardCharsets.UTF_16;
  public static final Charset UTF_16BE = StandardCharsets.UTF_16BE;
  public static final Charset UTF_16LE = StandardCharsets.UTF_16LE;
  public static final Charset ISO_8859_1 = StandardCharsets.ISO_8859_1;
  public static final Charset US_ASCII = StandardCharsets.US_ASCII;

  private CharsetUtil() {}
}
