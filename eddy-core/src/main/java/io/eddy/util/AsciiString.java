package io.eddy.util;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.util.internal.Ascii;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collection;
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

  private static final int CASE_BIT = 'a' - 'A';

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

  /** Zero until it is known. Threads that race compute the same value. */
  private int hash;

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

  public AsciiString(CharSequence value, int start, int length) {
    this(part(value, start, length));
  }

  public AsciiString(CharSequence value, Charset charset, int start, int length) {
    this(part(value, start, length), charset);
  }

  public AsciiString(char[] value) {
    this(CharBuffer.wrap(value));
  }

  public AsciiString(char[] value, int start, int length) {
    this(CharBuffer.wrap(value, start, length));
  }

  public AsciiString(char[] value, Charset charset) {
    this(CharBuffer.wrap(value), charset);
  }

  public AsciiString(char[] value, Charset charset, int start, int length) {
    this(CharBuffer.wrap(value, start, length), charset);
  }

  /** Copies the remaining bytes, and leaves the position alone. */
  public AsciiString(ByteBuffer value) {
    this(value, true);
  }

  public AsciiString(ByteBuffer value, boolean copy) {
    this(value, value.position(), value.remaining(), copy);
  }

  /** A buffer without an array is always copied. */
  @SuppressWarnings("ByteBufferBackingArray")
  public AsciiString(ByteBuffer value, int start, int length, boolean copy) {
    ByteBuffer range = value.duplicate().clear().slice(start, length);
    boolean shared = !copy && range.hasArray();
    this.bytes = shared ? range.array() : new byte[length];
    this.offset = shared ? range.arrayOffset() : 0;
    this.length = length;
    if (!shared) range.get(bytes);
  }

  private static CharSequence part(CharSequence value, int start, int length) {
    Objects.checkFromIndexSize(start, length, value.length());
    return value.subSequence(start, start + length);
  }

  private static byte[] narrow(CharSequence value) {
    byte[] narrow = new byte[value.length()];
    for (int i = 0; i < narrow.length; i++) narrow[i] = c2b(value.charAt(i));
    return narrow;
  }

  /** Returns the text itself if it is an {@code AsciiString}, and otherwise a copy. */
  public static AsciiString of(CharSequence value) {
    return value instanceof AsciiString ascii ? ascii : new AsciiString(value);
  }

  /** For constants: {@link #toString} is ready at once. */
  public static AsciiString cached(String value) {
    var ascii = new AsciiString(value);
    if (ascii.contentEquals(value)) ascii.text = value;
    return ascii;
  }

  /** Narrows a character to a byte, or to a question mark if it is past U+00FF. */
  public static byte c2b(char c) {
    return (byte) (c > 0xff ? '?' : c);
  }

  /** Widens a byte to the character of the same unsigned value. */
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

  @Override
  public byte[] array() {
    return bytes;
  }

  @Override
  public int arrayOffset() {
    return offset;
  }

  public boolean isEntireArrayUsed() {
    return length == bytes.length;
  }

  /** Drops the cached hash and string. Call it after changing the shared array. */
  public void arrayChanged() {
    text = null;
    hash = 0;
    forgetSyntax();
  }

  public byte[] toByteArray() {
    return Arrays.copyOfRange(bytes, offset, offset + length);
  }

  public byte[] toByteArray(int start, int end) {
    return subSequence(start, end, false).toByteArray();
  }

  public char[] toCharArray() {
    return toString().toCharArray();
  }

  public char[] toCharArray(int start, int end) {
    return toString(start, end).toCharArray();
  }

  public void copy(int start, byte[] target, int targetIndex, int length) {
    Objects.checkFromIndexSize(start, length, this.length);
    System.arraycopy(bytes, offset + start, target, targetIndex, length);
  }

  public void copy(int start, char[] target, int targetIndex, int length) {
    toString().getChars(start, start + length, target, targetIndex);
  }

  /** Shows the bytes to the processor. Returns the index where it stopped, or -1. */
  public int forEachByte(ByteProcessor processor) throws Exception {
    return forEachByte(0, length, processor);
  }

  /** Shows the bytes to the processor. Returns the index where it stopped, or -1. */
  public int forEachByte(int start, int length, ByteProcessor processor) throws Exception {
    Objects.checkFromIndexSize(start, length, this.length);
    for (int i = start; i < start + length; i++) {
      if (!processor.process(bytes[offset + i])) return i;
    }
    return INDEX_NOT_FOUND;
  }

  /** Like {@link #forEachByte(ByteProcessor)}, from the last byte to the first. */
  public int forEachByteDesc(ByteProcessor processor) throws Exception {
    return forEachByteDesc(0, length, processor);
  }

  /** Like {@link #forEachByte(ByteProcessor)}, from the last byte to the first. */
  public int forEachByteDesc(int start, int length, ByteProcessor processor) throws Exception {
    Objects.checkFromIndexSize(start, length, this.length);
    for (int i = start + length - 1; i >= start; i--) {
      if (!processor.process(bytes[offset + i])) return i;
    }
    return INDEX_NOT_FOUND;
  }

  public AsciiString subSequence(int start) {
    return subSequence(start, length);
  }

  @Override
  public AsciiString subSequence(int start, int end) {
    return subSequence(start, end, true);
  }

  /**
   * The text from {@code start} up to {@code end}, which shares this one's array unless {@code
   * copy} is true.
   */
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

  public static CharSequence trim(CharSequence text) {
    return text instanceof AsciiString ascii ? ascii.trim() : text.toString().trim();
  }

  public AsciiString replace(char old, char replacement) {
    return new AsciiString(toString().replace(old, replacement));
  }

  public boolean matches(String regex) {
    return toString().matches(regex);
  }

  /** As {@link String#split(String, int)}. */
  public AsciiString[] split(String regex, int limit) {
    return Arrays.stream(toString().split(regex, limit))
        .map(AsciiString::new)
        .toArray(AsciiString[]::new);
  }

  /** Empty parts at the end are dropped. */
  public AsciiString[] split(char delimiter) {
    // String.split needs no pattern for one such character.
    return split(Character.isLetterOrDigit(delimiter) ? "" + delimiter : "\\" + delimiter, 0);
  }

  public int indexOf(CharSequence part, int start) {
    return toString().indexOf(part.toString(), start);
  }

  public int lastIndexOf(CharSequence part) {
    return toString().lastIndexOf(part.toString());
  }

  public int lastIndexOf(CharSequence part, int start) {
    return toString().lastIndexOf(part.toString(), start);
  }

  public static int indexOf(@Nullable CharSequence text, char c, int start) {
    return text == null ? INDEX_NOT_FOUND : text.toString().indexOf(c, start);
  }

  /** Ignores case as {@link String#equalsIgnoreCase} does. */
  public static int indexOfIgnoreCase(
      @Nullable CharSequence text, @Nullable CharSequence part, int start) {
    if (text == null || part == null) return INDEX_NOT_FOUND;
    String whole = text.toString();
    String sought = part.toString();
    for (int at = Math.max(start, 0); at <= whole.length() - sought.length(); at++) {
      if (whole.regionMatches(true, at, sought, 0, sought.length())) return at;
    }
    return INDEX_NOT_FOUND;
  }

  /** Ignores only the case of ASCII letters. */
  public static int indexOfIgnoreCaseAscii(
      @Nullable CharSequence text, @Nullable CharSequence part, int start) {
    if (text == null || part == null) return INDEX_NOT_FOUND;
    for (int at = Math.max(start, 0); at <= text.length() - part.length(); at++) {
      if (regionMatches(text, true, at, part, 0, part.length())) return at;
    }
    return INDEX_NOT_FOUND;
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

  public static boolean contains(@Nullable CharSequence text, @Nullable CharSequence part) {
    return text != null && part != null && text.toString().contains(part);
  }

  public boolean startsWith(CharSequence prefix) {
    return startsWith(prefix, 0);
  }

  public boolean startsWith(CharSequence prefix, int start) {
    return regionMatches(start, prefix, 0, prefix.length());
  }

  public boolean endsWith(CharSequence suffix) {
    return regionMatches(this, false, length - suffix.length(), suffix, 0, suffix.length());
  }

  /** Whether there is a first byte that is not zero. So {@code "false"} is true. */
  public boolean parseBoolean() {
    return length > 0 && bytes[offset] != 0;
  }

  public char parseChar() {
    return parseChar(0);
  }

  /** Two bytes as one big-endian character. */
  public char parseChar(int start) {
    return (char) (charAt(start) << 8 | charAt(start + 1));
  }

  public short parseShort() {
    return parseShort(10);
  }

  public short parseShort(int radix) {
    return parseShort(0, length, radix);
  }

  public short parseShort(int start, int end) {
    return parseShort(start, end, 10);
  }

  public short parseShort(int start, int end, int radix) {
    return Short.parseShort(integerAt(start, end), radix);
  }

  public int parseInt() {
    return parseInt(10);
  }

  public int parseInt(int radix) {
    return parseInt(0, length, radix);
  }

  public int parseInt(int start, int end) {
    return parseInt(start, end, 10);
  }

  public int parseInt(int start, int end, int radix) {
    return Integer.parseInt(integerAt(start, end), radix);
  }

  public long parseLong() {
    return parseLong(10);
  }

  public long parseLong(int radix) {
    return parseLong(0, length, radix);
  }

  public long parseLong(int start, int end) {
    return parseLong(start, end, 10);
  }

  public long parseLong(int start, int end, int radix) {
    return Long.parseLong(integerAt(start, end), radix);
  }

  /** Protocols' integers have no plus sign, which the JDK would accept. */
  private String integerAt(int start, int end) {
    String number = start == 0 && end == length ? toString() : toString(start, end);
    if (number.startsWith("+"))
      throw new NumberFormatException("An integer has no plus sign: " + number);
    return number;
  }

  public float parseFloat() {
    return Float.parseFloat(toString());
  }

  public float parseFloat(int start, int end) {
    return Float.parseFloat(toString(start, end));
  }

  public double parseDouble() {
    return Double.parseDouble(toString());
  }

  public double parseDouble(int start, int end) {
    return Double.parseDouble(toString(start, end));
  }

  /**
   * Compares the characters, whatever the classes. {@code equals} accepts only an {@code
   * AsciiString}.
   */
  public boolean contentEquals(@Nullable CharSequence other) {
    return contentEquals(this, other);
  }

  /**
   * Compares the characters, whatever the classes. {@code equals} accepts only an {@code
   * AsciiString}.
   */
  public static boolean contentEquals(@Nullable CharSequence a, @Nullable CharSequence b) {
    return same(a, b, false);
  }

  /** Compares the characters, and ignores the case of ASCII letters. */
  public boolean contentEqualsIgnoreCase(@Nullable CharSequence other) {
    return same(this, other, true);
  }

  /** Compares the characters, and ignores the case of ASCII letters. */
  public static boolean contentEqualsIgnoreCase(
      @Nullable CharSequence a, @Nullable CharSequence b) {
    return same(a, b, true);
  }

  /**
   * Compares the last bytes. Most strings of equal length differ there, and a full comparison is
   * slower to start.
   */
  private boolean endsLike(AsciiString other) {
    return length == 0 || bytes[offset + length - 1] == other.bytes[other.offset + length - 1];
  }

  private static boolean same(
      @Nullable CharSequence a, @Nullable CharSequence b, boolean ignoreCase) {
    if (a == b) return true;
    if (!ignoreCase && a instanceof AsciiString x && b instanceof AsciiString y)
      return x.length == y.length && x.endsLike(y) && x.equals(y);
    return a != null
        && b != null
        && a.length() == b.length()
        && regionMatches(a, ignoreCase, 0, b, 0, b.length());
  }

  public static boolean containsIgnoreCase(
      @Nullable CharSequence text, @Nullable CharSequence part) {
    return indexOfIgnoreCaseAscii(text, part, 0) >= 0;
  }

  public static boolean containsContentEqualsIgnoreCase(
      Collection<CharSequence> texts, CharSequence sought) {
    return texts.stream().anyMatch(text -> contentEqualsIgnoreCase(text, sought));
  }

  public static boolean containsAllContentEqualsIgnoreCase(
      Collection<CharSequence> texts, Collection<CharSequence> sought) {
    return sought.stream().allMatch(each -> containsContentEqualsIgnoreCase(texts, each));
  }

  public boolean regionMatches(int start, CharSequence other, int otherStart, int length) {
    return regionMatches(false, start, other, otherStart, length);
  }

  public boolean regionMatches(
      boolean ignoreCase, int start, CharSequence other, int otherStart, int length) {
    return regionMatches(this, ignoreCase, start, other, otherStart, length);
  }

  public static boolean regionMatchesAscii(
      @Nullable CharSequence a,
      boolean ignoreCase,
      int aStart,
      @Nullable CharSequence b,
      int bStart,
      int length) {
    return regionMatches(a, ignoreCase, aStart, b, bStart, length);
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
    int known = hash;
    if (known != 0) return known;
    for (int i = 0; i < length; i++) known = 31 * known + (b2c(bytes[offset + i]) | CASE_BIT);
    hash = known;
    return known;
  }

  /** The same for texts that differ only in case. */
  public static int hashCode(@Nullable CharSequence text) {
    if (text instanceof AsciiString ascii) return ascii.hashCode();
    int hash = 0;
    for (int i = 0; text != null && i < text.length(); i++)
      hash = 31 * hash + (text.charAt(i) | CASE_BIT);
    return hash;
  }

  @Override
  public String toString() {
    String known = text;
    if (known == null) text = known = new String(bytes, offset, length, ISO_8859_1);
    return known;
  }

  public String toString(int start) {
    return toString(start, length);
  }

  public String toString(int start, int end) {
    Objects.checkFromToIndex(start, end, length);
    return new String(bytes, offset + start, end - start, ISO_8859_1);
  }
}
