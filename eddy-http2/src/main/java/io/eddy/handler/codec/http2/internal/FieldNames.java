package io.eddy.handler.codec.http2.internal;

import io.eddy.util.AsciiString;
import java.util.List;

/** The names of the pseudo-headers. Decoded fields share them, so most comparisons are quick. */
public final class FieldNames {
  public static final AsciiString METHOD = AsciiString.cached(":method");
  public static final AsciiString SCHEME = AsciiString.cached(":scheme");
  public static final AsciiString AUTHORITY = AsciiString.cached(":authority");
  public static final AsciiString PATH = AsciiString.cached(":path");
  public static final AsciiString STATUS = AsciiString.cached(":status");
  public static final AsciiString PROTOCOL = AsciiString.cached(":protocol");

  private FieldNames() {}

  /** What a field counts for in a table or a header list, by RFC 7541 section 4.1. */
  public static long sizeOf(CharSequence name, CharSequence value) {
    return 32L + name.length() + value.length();
  }

  static AsciiString canonical(String name) {
    for (AsciiString known : List.of(METHOD, SCHEME, AUTHORITY, PATH, STATUS)) {
      if (known.contentEquals(name)) return known;
    }
    return AsciiString.cached(name);
  }
}
