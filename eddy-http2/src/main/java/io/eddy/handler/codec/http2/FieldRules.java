package io.eddy.handler.codec.http2;

import io.eddy.handler.codec.http2.Http2Headers.PseudoHeaderName;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import org.jspecify.annotations.Nullable;

/** What RFC 9113 section 8.2 allows in one field. A problem never quotes unchecked text. */
final class FieldRules {
  private FieldRules() {}

  /** Returns null if the name is allowed. */
  static @Nullable String problemWithName(CharSequence name) {
    if (Ascii.isLowerCaseToken(name) || PseudoHeaderName.isPseudoHeader(name)) return null;
    if (Ascii.isToken(name)) return "The header name " + name + " is not in lower case";
    return PseudoHeaderName.hasPseudoHeaderFormat(name)
        ? "A header name starts with a colon, but is no known pseudo-header"
        : "A header name is empty, or has a character that names cannot have";
  }

  /** Whether it has none of the characters that would end a line in HTTP/1.1. */
  static boolean isValue(CharSequence value) {
    return Ascii.isPrintable(value)
        || value.chars().noneMatch(c -> c == 0 || c == '\r' || c == '\n');
  }

  /** Strict peers reset a stream for white space around a value, which means nothing. */
  static CharSequence trimmed(CharSequence value) {
    int start = 0;
    int end = value.length();
    while (start < end && isBlank(value.charAt(start))) start++;
    while (start < end && isBlank(value.charAt(end - 1))) end--;
    return end - start == value.length() ? value : value.subSequence(start, end);
  }

  static boolean isBlank(char c) {
    return c == ' ' || c == '\t';
  }

  /** Whether the field is about one HTTP/1.1 connection. The name is in lower case. */
  static boolean isConnectionSpecific(CharSequence name, CharSequence value) {
    return switch (name.length()) {
      case 2 -> is(name, "te") && !AsciiString.contentEqualsIgnoreCase(value, "trailers");
      case 7 -> is(name, "upgrade");
      case 10 -> is(name, "connection") || is(name, "keep-alive");
      case 16 -> is(name, "proxy-connection");
      case 17 -> is(name, "transfer-encoding");
      default -> false;
    };
  }

  private static boolean is(CharSequence name, String known) {
    return name.charAt(0) == known.charAt(0) && known.contentEquals(name);
  }
}
