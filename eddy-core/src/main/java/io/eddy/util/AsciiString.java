package io.eddy.util;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.util.internal.Ascii;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A string of one byte for each character. Characters past U+00FF become question marks. Threads
 * may share it while none changes its array.
 */
@SuppressWarnings("ComparableType") // It can be ordered against any text.
public final class AsciiString extends Ascii implements CharSequence, Comparable<CharSequence> {
  public static final AsciiString EMPTY_STRING = cached("");
  public static final int INDEX_NOT_FOUND = -1;
  public static final HashingStrategy<CharSequence> CASE_SENSITIVE_HASHER = new Hasher(false);
  public static final HashingStrategy<CharSequence> CASE_INSENSITIVE_HASHER = new Hasher(true);

  private record Hasher(boolean ignoreCase) implements HashingStrategy<CharSequence> {
    @Override
    public int hashCode(CharSequence text) {
      return AsciiString.hashCode(text);
    }

    @Override
    public boolean equals(CharSequence a, CharSequence b) {
      return ignoreCase ? contentEqualsIgnoreCase(a, b) : contentEquals(a, b);
    }
  }

  private final byte[] bytes;
  private final int offset;
  private final int length;
  private @Nullable String text;

  public AsciiString(byte[] value) {
    this(value, true);
  }

  public AsciiString(byte[] value, boolean copy) {
    this(value, 0, value.length, copy);
  }

  /** Whoever changes an array that was not copied must call {@link #arrayChanged}. */
  public AsciiString(byte[] value, int start, int length, boolean copy) {
    Objects.checkFromIndexSize(start, length, value.length);
    this.bytes = copy ? Arrays.copyOfRange(value, start, start + length) : value;
    this.offset = copy ? 0 : start;
    this.length = length;
  }

  public AsciiString(CharSequence value) {
    this(narrow(value), false);
  }

  public AsciiString(CharSequence value, Charset charset) {
    this(value.toString().getBytes(charset), false);
  }

  private static byte[] narrow(CharSequence value) {
    byte[] narrow = new byte[value.length()];
    for (int i = 0; i < narrow.length; i++) narrow[i] = c2b(value.charAt(i));
    return narrow;
  }

  public static AsciiString of(CharSequence value) {
    return value instanceof AsciiString ascii ? ascii : new AsciiString(value);
  }

  /** For constants: {@link #toString} is ready at once. */
  public static AsciiString cached(String value) {
    var ascii = new AsciiString(value);
    if (ascii.contentEquals(value)) ascii.text = value;
    return ascii;
  }

  public static byte c2b(char c) {
    return (byte) (c > 0xff ? '?' : c);
  }

  public static char b2c(byte b) {
    return (char) (b & 0xff);
  }

  public static boolean isUpperCase(byte b) {
    return isUpperCase(b2c(b));
  }

  public static boolean isUpperCase(char c) {
    return c >= 'A' && c <= 'Z';
  }

  public static char toLowerCase(char c) {
    return isUpperCase(c) ? (char) (c + ('a' - 'A')) : c;
  }

  public AsciiString toLowerCase() {
    return shift('A', 'Z', 'a' - 'A');
  }

  public AsciiString toUpperCase() {
    return shift('a', 'z', 'A' - 'a');
  }

  private AsciiString shift(char first, char last, int distance) {
    byte[] shifted = toByteArray();
    for (int i = 0; i < length; i++) {
      if (shifted[i] >= first && shifted[i] <= last) shifted[i] = (byte) (shifted[i] + distance);
    }
    return new AsciiString(shifted, false);
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public boolean isEmpty() {
    return length == 0;
  }

  @Override
  public char charAt(int index) {
    return b2c(byteAt(index));
  }

  public byte byteAt(int index) {
    return bytes[offset + Objects.checkIndex(index, length)];
  }

  public byte[] array() {
    return bytes;
  }

  public int arrayOffset() {
    return offset;
  }

  public boolean isEntireArrayUsed() {
    return length == bytes.length;
  }

  public void arrayChanged() {
    text = null;
    forgetSyntax();
  }

  public byte[] toByteArray() {
    return Arrays.copyOfRange(bytes, offset, offset + length);
  }

  public AsciiString subSequence(int start) {
    return subSequence(start, length);
  }

  @Override
  public AsciiString subSequence(int start, int end) {
    return subSequence(start, end, true);
  }

  public AsciiString subSequence(int start, int end, boolean copy) {
    Objects.checkFromToIndex(start, end, length);
    return new AsciiString(bytes, offset + start, end - start, copy);
  }

  public AsciiString concat(CharSequence other) {
    return new AsciiString(toString() + other);
  }

  public AsciiString trim() {
    return new AsciiString(toString().trim());
  }

  public int indexOf(CharSequence part) {
    return toString().indexOf(part.toString());
  }

  public int indexOf(char c, int start) {
    return toString().indexOf(c, start);
  }

  public boolean contains(CharSequence part) {
    return indexOf(part) >= 0;
  }

  public boolean startsWith(CharSequence prefix) {
    return regionMatches(this, false, 0, prefix, 0, prefix.length());
  }

  public boolean endsWith(CharSequence suffix) {
    return regionMatches(this, false, length - suffix.length(), suffix, 0, suffix.length());
  }

  public int parseInt() {
    return Integer.parseInt(toString());
  }

  public long parseLong() {
    return Long.parseLong(toString());
  }

  public boolean contentEquals(@Nullable CharSequence other) {
    return contentEquals(this, other);
  }

  public static boolean contentEquals(@Nullable CharSequence a, @Nullable CharSequence b) {
    return same(a, b, false);
  }

  public boolean contentEqualsIgnoreCase(@Nullable CharSequence other) {
    return same(this, other, true);
  }

  public static boolean contentEqualsIgnoreCase(
      @Nullable CharSequence a, @Nullable CharSequence b) {
    return same(a, b, true);
  }

  private static boolean same(
      @Nullable CharSequence a, @Nullable CharSequence b, boolean ignoreCase) {
    if (a == b) return true;
    return a != null
        && b != null
        && a.length() == b.length()
        && regionMatches(a, ignoreCase, 0, b, 0, b.length());
  }

  public static boolean containsIgnoreCase(
      @Nullable CharSequence text, @Nullable CharSequence part) {
    if (text == null || part == null) return false;
    for (int at = 0; at <= text.length() - part.length(); at++) {
      if (regionMatches(text, true, at, part, 0, part.length())) return true;
    }
    return false;
  }

  /** Only the case of ASCII letters is ignored. */
  public static boolean regionMatches(
      @Nullable CharSequence a,
      boolean ignoreCase,
      int aStart,
      @Nullable CharSequence b,
      int bStart,
      int length) {
    if (a == null || b == null || aStart < 0 || bStart < 0) return false;
    if (length > a.length() - aStart || length > b.length() - bStart) return false;
    for (int i = 0; i < length; i++) {
      char x = a.charAt(aStart + i);
      char y = b.charAt(bStart + i);
      if (x != y && !(ignoreCase && toLowerCase(x) == toLowerCase(y))) return false;
    }
    return true;
  }

  @Override
  public int compareTo(CharSequence other) {
    return CharSequence.compare(toString(), other.toString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AsciiString that
        && Arrays.equals(
            bytes, offset, offset + length, that.bytes, that.offset, that.offset + that.length);
  }

  @Override
  public int hashCode() {
    return hashCode(this);
  }

  /** The same for texts that differ only in case. */
  public static int hashCode(@Nullable CharSequence text) {
    int hash = 0;
    for (int i = 0; text != null && i < text.length(); i++)
      hash = 31 * hash + toLowerCase(text.charAt(i));
    return hash;
  }

  @Override
  public String toString() {
    String known = text;
    if (known == null) text = known = new String(bytes, offset, length, ISO_8859_1);
    return known;
  }
}
