package io.eddy.util.internal;

import java.io.IOException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Small helpers for text, hex and class names. */
public final class StringUtil {
  public static final String EMPTY_STRING = "";
  public static final String NEWLINE = System.lineSeparator();
  public static final char DOUBLE_QUOTE = '"';
  public static final char COMMA = ',';
  public static final char LINE_FEED = '\n';
  public static final char CARRIAGE_RETURN = '\r';
  public static final char TAB = '\t';
  public static final char SPACE = ' ';

  private static final HexFormat HEX = HexFormat.of();

  private StringUtil() {}

  public static int length(@Nullable String text) {
    return text == null ? 0 : text.length();
  }

  public static boolean isNullOrEmpty(@Nullable String text) {
    return length(text) == 0;
  }

  public static boolean isSurrogate(char value) {
    return Character.isSurrogate(value);
  }

  public static boolean endsWith(CharSequence text, char last) {
    return !text.isEmpty() && text.charAt(text.length() - 1) == last;
  }

  public static boolean commonSuffixOfLength(@Nullable String a, @Nullable String b, int length) {
    return a != null
        && b != null
        && length >= 0
        && a.regionMatches(a.length() - length, b, b.length() - length, length);
  }

  /** Null if the delimiter does not occur. */
  public static @Nullable String substringAfter(String text, char delimiter) {
    int index = text.indexOf(delimiter);
    return index < 0 ? null : text.substring(index + 1);
  }

  /** Null if the delimiter does not occur. */
  public static @Nullable String substringBefore(String text, char delimiter) {
    int index = text.indexOf(delimiter);
    return index < 0 ? null : text.substring(0, index);
  }

  public static int indexOfWhiteSpace(CharSequence text, int from) {
    return indexOf(text, from, true);
  }

  public static int indexOfNonWhiteSpace(CharSequence text, int from) {
    return indexOf(text, from, false);
  }

  private static int indexOf(CharSequence text, int from, boolean whitespace) {
    for (int i = from; i < text.length(); i++) {
      if (Character.isWhitespace(text.charAt(i)) == whitespace) return i;
    }
    return -1;
  }

  /** Without the spaces and tabs at either end. */
  public static CharSequence trimOws(CharSequence text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) start++;
    while (start < end && isBlank(text.charAt(end - 1))) end--;
    return text.subSequence(start, end);
  }

  private static boolean isBlank(char value) {
    return value == SPACE || value == TAB;
  }

  public static CharSequence join(CharSequence separator, Iterable<? extends CharSequence> parts) {
    return String.join(separator, parts);
  }

  public static String className(@Nullable Object value) {
    return value == null ? "null_object" : value.getClass().getName();
  }

  public static String simpleClassName(@Nullable Object value) {
    return value == null ? "null_object" : simpleClassName(value.getClass());
  }

  /** The name without its package, so that a nested class keeps its outer one. */
  public static String simpleClassName(Class<?> type) {
    return type.getName().substring(type.getName().lastIndexOf('.') + 1);
  }

  public static String byteToHexStringPadded(int value) {
    return HEX.toHexDigits((byte) value);
  }

  public static <T extends Appendable> T byteToHexStringPadded(T out, int value) {
    return append(out, byteToHexStringPadded(value));
  }

  public static String byteToHexString(int value) {
    return Integer.toHexString(value & 0xff);
  }

  public static <T extends Appendable> T byteToHexString(T out, int value) {
    return append(out, byteToHexString(value));
  }

  public static String toHexStringPadded(byte[] bytes) {
    return toHexStringPadded(bytes, 0, bytes.length);
  }

  public static String toHexStringPadded(byte[] bytes, int index, int length) {
    return HEX.formatHex(bytes, index, index + length);
  }

  public static <T extends Appendable> T toHexStringPadded(T out, byte[] bytes) {
    return append(out, toHexStringPadded(bytes));
  }

  public static <T extends Appendable> T toHexStringPadded(
      T out, byte[] bytes, int index, int length) {
    return append(out, toHexStringPadded(bytes, index, length));
  }

  public static String toHexString(byte[] bytes) {
    return toHexString(bytes, 0, bytes.length);
  }

  /** Without leading zeros. */
  public static String toHexString(byte[] bytes, int index, int length) {
    return toHexStringPadded(bytes, index, length).replaceFirst("^0+(?=.)", "");
  }

  public static <T extends Appendable> T toHexString(T out, byte[] bytes) {
    return append(out, toHexString(bytes));
  }

  public static <T extends Appendable> T toHexString(T out, byte[] bytes, int index, int length) {
    return append(out, toHexString(bytes, index, length));
  }

  /** -1 if it is no hex digit. */
  public static int decodeHexNibble(char digit) {
    return HexFormat.isHexDigit(digit) ? HexFormat.fromHexDigit(digit) : -1;
  }

  public static int decodeHexNibble(byte digit) {
    return decodeHexNibble((char) (digit & 0xff));
  }

  public static byte decodeHexByte(CharSequence hex, int index) {
    return (byte) HexFormat.fromHexDigits(hex, index, index + 2);
  }

  public static byte[] decodeHexDump(CharSequence hex) {
    return HEX.parseHex(hex);
  }

  public static byte[] decodeHexDump(CharSequence hex, int index, int length) {
    return HEX.parseHex(hex, index, index + length);
  }

  private static <T extends Appendable> T append(T out, String text) {
    try {
      out.append(text);
      return out;
    } catch (IOException failure) {
      throw Throwables.sneak(failure);
    }
  }
}
