package io.eddy.buffer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.util.AsciiString;
import io.eddy.util.IllegalReferenceCountException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Text, hex and search helpers. None of them changes a reference count. Any thread may call them,
 * and the caller owns a buffer that they allocate.
 */
public final class ByteBufUtil {
  private static final HexFormat HEX = HexFormat.of();
  private static final int DUMP_WIDTH = 16;

  private ByteBufUtil() {}

  /** Whether the buffer has yet to be released for the last time. */
  public static boolean isAccessible(ByteBuf buffer) {
    return buffer.refCnt() > 0;
  }

  /**
   * Returns the buffer, or throws {@link IllegalReferenceCountException} if it has been released.
   */
  public static ByteBuf ensureAccessible(ByteBuf buffer) {
    buffer.checkLive();
    return buffer;
  }

  /** A copy of the readable bytes. */
  public static byte[] getBytes(ByteBuf buffer) {
    return getBytes(buffer, buffer.readerIndex(), buffer.readableBytes());
  }

  /** A copy of a range. No index moves. */
  public static byte[] getBytes(ByteBuf buffer, int index, int length) {
    return buffer.copyOut(index, length);
  }

  /** Unless {@code copy} is true, the buffer's own array if that is exactly the range. */
  public static byte[] getBytes(ByteBuf buffer, int index, int length, boolean copy) {
    buffer.toGet(index, length);
    boolean shares =
        !copy
            && buffer.hasArray()
            && buffer.array().length == length
            && buffer.arrayOffset() + index == 0;
    return shares ? buffer.array() : getBytes(buffer, index, length);
  }

  /** Moves so many readable bytes to a new buffer. It allocates nothing if they are not there. */
  public static ByteBuf readBytes(ByteBufAllocator allocator, ByteBuf buffer, int length) {
    buffer.checkReadable(length);
    return allocator.buffer(length).writeBytes(buffer, length);
  }

  /** Appends all of the text. */
  public static void copy(AsciiString text, ByteBuf target) {
    copy(text, 0, target, text.length());
  }

  /** Appends part of the text. */
  public static void copy(AsciiString text, int index, ByteBuf target, int length) {
    Objects.checkFromIndexSize(index, length, text.length());
    target.writeBytes(text.array(), text.arrayOffset() + index, length);
  }

  /** Sets bytes to part of the text, and moves no index. */
  public static void copy(
      AsciiString text, int index, ByteBuf target, int targetIndex, int length) {
    Objects.checkFromIndexSize(index, length, text.length());
    target.setBytes(targetIndex, text.array(), text.arrayOffset() + index, length);
  }

  public static int hashCode(ByteBuf buffer) {
    return buffer.hashCode();
  }

  /** Whether {@link ByteBuf#ensureWritable(int, boolean)} made the room. */
  public static boolean ensureWritableSuccess(int status) {
    return status == 0 || status == 2;
  }

  public static boolean equals(ByteBuf a, ByteBuf b) {
    return a.equals(b);
  }

  /** False if either range goes past its buffer's writer index. */
  public static boolean equals(ByteBuf a, int aIndex, ByteBuf b, int bIndex, int length) {
    return length <= a.writerIndex() - aIndex
        && length <= b.writerIndex() - bIndex
        && ByteSearch.mismatch(a, aIndex, b, bIndex, length) < 0;
  }

  public static int compare(ByteBuf a, ByteBuf b) {
    return a.compareTo(b);
  }

  /** The index in the haystack where the needle's readable bytes first occur, or -1. */
  public static int indexOf(ByteBuf needle, ByteBuf haystack) {
    return ByteSearch.find(getBytes(needle), haystack);
  }

  /** The same as {@link ByteBuf#indexOf}. */
  public static int indexOf(ByteBuf buffer, int from, int to, byte value) {
    return buffer.indexOf(from, to, value);
  }

  /** Appends text as UTF-8, and returns the number of bytes. */
  public static int writeUtf8(ByteBuf buffer, CharSequence text) {
    return buffer.writeCharSequence(text, UTF_8);
  }

  /**
   * Appends the characters from {@code start} up to {@code end} as UTF-8, and returns the number of
   * bytes.
   */
  public static int writeUtf8(ByteBuf buffer, CharSequence text, int start, int end) {
    return writeUtf8(buffer, text.subSequence(start, end));
  }

  /** Like {@link #writeUtf8(ByteBuf, CharSequence)}, after making room for so many bytes. */
  public static int reserveAndWriteUtf8(ByteBuf buffer, CharSequence text, int reserveBytes) {
    return writeUtf8(buffer.ensureWritable(reserveBytes), text);
  }

  public static int reserveAndWriteUtf8(
      ByteBuf buffer, CharSequence text, int start, int end, int reserveBytes) {
    return reserveAndWriteUtf8(buffer, text.subSequence(start, end), reserveBytes);
  }

  /** Returns the text as UTF-8 in a new buffer, which the caller must release. */
  public static ByteBuf writeUtf8(ByteBufAllocator allocator, CharSequence text) {
    return encode(allocator, text, UTF_8);
  }

  /** Appends one byte for each character, with '?' for those above 255. */
  public static int writeAscii(ByteBuf buffer, CharSequence text) {
    AsciiString ascii = AsciiString.of(text);
    buffer.writeBytes(ascii.array(), ascii.arrayOffset(), ascii.length());
    return ascii.length();
  }

  /** Returns a new buffer with one byte for each character, which the caller must release. */
  public static ByteBuf writeAscii(ByteBufAllocator allocator, CharSequence text) {
    return encode(allocator, AsciiString.of(text), ISO_8859_1);
  }

  /** Returns the encoded text in a new buffer, which the caller must release. */
  public static ByteBuf encodeString(ByteBufAllocator allocator, CharBuffer text, Charset charset) {
    return encode(allocator, text, charset);
  }

  private static ByteBuf encode(ByteBufAllocator allocator, CharSequence text, Charset charset) {
    byte[] bytes = text.toString().getBytes(charset);
    return allocator.buffer(bytes.length).writeBytes(bytes);
  }

  /** The exact length in UTF-8, which takes encoding the text. */
  public static int utf8Bytes(CharSequence text) {
    return text.toString().getBytes(UTF_8).length;
  }

  /** The exact length in UTF-8, which takes encoding the text. */
  public static int utf8Bytes(CharSequence text, int start, int end) {
    return utf8Bytes(text.subSequence(start, end));
  }

  /** An upper bound on the length in UTF-8: three bytes for each {@code char}. */
  public static int utf8MaxBytes(CharSequence text) {
    return utf8MaxBytes(text.length());
  }

  /** An upper bound on the length in UTF-8: three bytes for each {@code char}. */
  public static int utf8MaxBytes(int characters) {
    return Math.multiplyExact(characters, 3);
  }

  /** Whether the readable bytes are well formed in this charset. */
  public static boolean isText(ByteBuf buffer, Charset charset) {
    return isText(buffer, buffer.readerIndex(), buffer.readableBytes(), charset);
  }

  public static boolean isText(ByteBuf buffer, int index, int length, Charset charset) {
    try {
      charset.newDecoder().decode(ByteBuffer.wrap(getBytes(buffer, index, length)));
      return true;
    } catch (CharacterCodingException malformed) {
      return false;
    }
  }

  /** Two lower-case hex digits for each byte, with no separators. No index moves. */
  public static String hexDump(ByteBuf buffer) {
    return hexDump(getBytes(buffer));
  }

  /** Two lower-case hex digits for each byte, with no separators. No index moves. */
  public static String hexDump(ByteBuf buffer, int index, int length) {
    return hexDump(getBytes(buffer, index, length));
  }

  /** Two lower-case hex digits for each byte, with no separators. No index moves. */
  public static String hexDump(byte[] array) {
    return HEX.formatHex(array);
  }

  /** Two lower-case hex digits for each byte, with no separators. No index moves. */
  public static String hexDump(byte[] array, int index, int length) {
    return HEX.formatHex(array, index, index + length);
  }

  /** Parses pairs of hex digits, and throws {@link IllegalArgumentException} for anything else. */
  public static byte[] decodeHexDump(CharSequence hex) {
    return HEX.parseHex(hex);
  }

  /** Parses pairs of hex digits, and throws {@link IllegalArgumentException} for anything else. */
  public static byte[] decodeHexDump(CharSequence hex, int index, int length) {
    return HEX.parseHex(hex, index, index + length);
  }

  /** Parses the two hex digits at {@code index}. */
  public static byte decodeHexByte(CharSequence hex, int index) {
    return (byte) HexFormat.fromHexDigits(hex, index, index + 2);
  }

  /** A table of offsets, hex and printable ASCII, 16 bytes to a row. */
  public static String prettyHexDump(ByteBuf buffer) {
    return prettyHexDump(buffer, buffer.readerIndex(), buffer.readableBytes());
  }

  public static String prettyHexDump(ByteBuf buffer, int index, int length) {
    byte[] bytes = getBytes(buffer, index, length);
    if (length == 0) return "";
    String bar = "-".repeat(3 * DUMP_WIDTH + 1);
    String rule = "+--------+" + bar + "+" + "-".repeat(DUMP_WIDTH) + "+";
    var table = new StringJoiner(System.lineSeparator());
    table.add("         +" + bar + "+");
    table.add("         |  0  1  2  3  4  5  6  7  8  9  a  b  c  d  e  f |").add(rule);
    for (int from = 0; from < length; from += DUMP_WIDTH) {
      int to = Math.min(length, from + DUMP_WIDTH);
      var text = new StringBuilder();
      for (int i = from; i < to; i++)
        text.append(bytes[i] >= ' ' && bytes[i] <= '~' ? (char) bytes[i] : '.');
      table.add(
          "|%08x| %-48s|%-16s|"
              .formatted(from, HEX.withDelimiter(" ").formatHex(bytes, from, to), text));
    }
    return table.add(rule).toString();
  }

  /** Appends the table of {@link #prettyHexDump(ByteBuf)}. */
  public static void appendPrettyHexDump(
      StringBuilder dump, ByteBuf buffer, int index, int length) {
    dump.append(prettyHexDump(buffer, index, length));
  }

  /** Appends the table of {@link #prettyHexDump(ByteBuf)}. */
  public static void appendPrettyHexDump(StringBuilder dump, ByteBuf buffer) {
    dump.append(prettyHexDump(buffer));
  }
}
