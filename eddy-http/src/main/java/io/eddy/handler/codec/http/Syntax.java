package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;

/** Checks on the parts of a head. Errors never quote the text, which may end up in a log. */
final class Syntax {
  /** By RFC 3986 section 3.2.2, with the colon before a port. */
  private static final boolean[] IN_AUTHORITY = new boolean[256];

  static {
    for (int c = 0; c < 0x7f; c++)
      IN_AUTHORITY[c] = Character.isLetterOrDigit(c) || "-._~%!$&'()*+,;=:[]".indexOf(c) >= 0;
  }

  private Syntax() {}

  static boolean isAuthority(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!IN_AUTHORITY[bytes[at] & 0xff]) return false;
    }
    return true;
  }

  /**
   * A request's target. Bytes outside ASCII are percent-encoded, so that no charset changes them.
   */
  static String target(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] >= 0) at++;
    if (at == to) return text(bytes, from, to);
    var target = new StringBuilder(text(bytes, from, at));
    for (; at < to; at++) {
      if (bytes[at] >= 0) target.append((char) bytes[at]);
      else HexFormat.of().withUpperCase().toHexDigits(target.append('%'), bytes[at]);
    }
    return target.toString();
  }

  static <T extends CharSequence> T token(String what, T text) {
    if (Ascii.isToken(text)) return text;
    throw text.isEmpty()
        ? new IllegalArgumentException(what + " cannot be empty")
        : forbidden(what, text, Syntax::breaksToken);
  }

  static boolean breaksToken(int c) {
    return c > 0xff || !Ascii.isToken((byte) c);
  }

  static void name(CharSequence name) {
    token("A header name", name);
  }

  static void field(CharSequence name, CharSequence value) {
    name(name);
    if (!Ascii.isPrintable(value)) throw unprintable("The header " + name, value);
  }

  static String uri(String uri) {
    for (int i = 0; i < uri.length(); i++) {
      if (breaksUri(uri.charAt(i))) throw forbidden("A URI", uri, Syntax::breaksUri);
    }
    return uri;
  }

  private static boolean breaksUri(int c) {
    return c <= ' ' || c == 0x7f;
  }

  static IllegalArgumentException unprintable(String what, CharSequence text) {
    return forbidden(what, text, Syntax::isUnprintable);
  }

  static boolean isUnprintable(int c) {
    return !Ascii.isPrintable(Character.toString(c));
  }

  static int indexOf(CharSequence text, IntPredicate wanted) {
    for (int at = 0; at < text.length(); at++) {
      if (wanted.test(text.charAt(at))) return at;
    }
    return -1;
  }

  private static IllegalArgumentException forbidden(
      String what, CharSequence text, IntPredicate bad) {
    int at = indexOf(text, bad);
    return new IllegalArgumentException(
        "%s cannot hold U+%04X (at index %d)".formatted(what, (int) text.charAt(at), at));
  }

  /** Only digits are allowed: a sign or a list is read differently by different programs. */
  static long contentLength(CharSequence value) {
    long length = value.isEmpty() ? -1 : 0;
    for (int i = 0; i < value.length() && length >= 0; i++) {
      int digit = value.charAt(i) - '0';
      length = digit < 0 || digit > 9 || length > Long.MAX_VALUE / 10 ? -1 : length * 10 + digit;
    }
    if (length < 0)
      throw new NumberFormatException("Content-Length is not a number from 0 to 2^63 - 1");
    return length;
  }

  /** Whether a comma-separated list has this element. */
  static boolean lists(CharSequence list, CharSequence element, boolean ignoreCase) {
    AsciiString text = AsciiString.of(list);
    int from = text.arrayOffset();
    return lists(text.array(), from, from + text.length(), element, ignoreCase);
  }

  static boolean lists(byte[] list, int start, int end, CharSequence element, boolean ignoreCase) {
    int length = element.length();
    for (int from = start, comma; from <= end - length; from = comma + 1) {
      comma = from;
      while (comma < end && list[comma] != ',') comma++;
      int to = comma;
      while (from < to && isBlank(list[from])) from++;
      while (from < to && isBlank(list[to - 1])) to--;
      if (to - from == length
          && (ignoreCase
              ? Words.spell(list, from, element)
              : text(list, from, to).contentEquals(element))) return true;
    }
    return false;
  }

  /** The elements of every field of this name, without the empty ones. */
  static List<String> elements(HttpHeaders headers, CharSequence name) {
    List<String> elements = new ArrayList<>(2);
    for (String value : headers.getAll(name)) {
      for (String element : value.split(",", -1)) {
        int from = 0;
        int to = element.length();
        // Not trim(), which would make "chunked" of a word with a control character beside it.
        while (from < to && isBlank(element.charAt(from))) from++;
        while (from < to && isBlank(element.charAt(to - 1))) to--;
        if (from < to) elements.add(element.substring(from, to));
      }
    }
    return elements;
  }

  static boolean isBlank(int c) {
    return c == ' ' || c == '\t';
  }

  /** Whether the field says where a body ends, which a trailer must not. */
  static boolean isFraming(CharSequence name) {
    return HttpHeaderNames.CONTENT_LENGTH.contentEqualsIgnoreCase(name)
        || HttpHeaderNames.TRANSFER_ENCODING.contentEqualsIgnoreCase(name);
  }

  @SuppressWarnings("deprecation") // ISO 8859-1, by a constructor that is small enough to inline.
  static String text(byte[] bytes, int from, int to) {
    return new String(bytes, 0, from, to - from);
  }
}
