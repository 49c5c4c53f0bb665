package io.eddy.buffer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.util.AsciiString;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.StringJoiner;

/**
 * Text, hex and search helpers. None of them changes a reference count. Any thread may call them,
 * and the caller owns a buffer that they allocate.
 */
public final class ByteBufUtil {
  private static final HexFormat HEX = HexFormat.of();
  private static final int DUMP_WIDTH = 16;

  private ByteBufUtil() {}

  public static boolean isAccessible(ByteBuf buffer) {
    return buffer.refCnt() > 0;
  }

  public static ByteBuf ensureAccessible(ByteBuf buffer) {
    buffer.checkLive();
    return buffer;
  }

  /** A copy of the readable bytes. */
  public static byte[] getBytes(ByteBuf buffer) {
    return getBytes(buffer, buffer.readerIndex(), buffer.readableBytes());
  }

  public static byte[] getBytes(ByteBuf buffer, int index, int length) {
    return buffer.copyOut(index, length);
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

  /** Appends text as UTF-8, and returns the number of bytes. */
  public static int writeUtf8(ByteBuf buffer, CharSequence text) {
    return buffer.writeCharSequence(text, UTF_8);
  }

  public static ByteBuf writeUtf8(ByteBufAllocator allocator, CharSequence text) {
    return encode(allocator, text, UTF_8);
  }

  /** Appends one byte for each character, with '?' for those above 255. */
  public static int writeAscii(ByteBuf buffer, CharSequence text) {
    AsciiString ascii = AsciiString.of(text);
    buffer.writeBytes(ascii.array(), ascii.arrayOffset(), ascii.length());
    return ascii.length();
  }

  public static ByteBuf writeAscii(ByteBufAllocator allocator, CharSequence text) {
    return encode(allocator, AsciiString.of(text), ISO_8859_1);
  }

  public static ByteBuf encodeString(ByteBufAllocator allocator, CharBuffer text, Charset charset) {
    return encode(allocator, text, charset);
  }

  private static ByteBuf encode(ByteBufAllocator allocator, CharSequence text, Charset charset) {
    byte[] bytes = text.toString().getBytes(charset);
    return allocator.buffer(bytes.length).writeBytes(bytes);
  }

  public static int utf8Bytes(CharSequence text) {
    return text.toString().getBytes(UTF_8).length;
  }

  public static int utf8MaxBytes(CharSequence text) {
    return Math.multiplyExact(text.length(), 3);
  }

  /** Whether the readable bytes are well formed in this charset. */
  public static boolean isText(ByteBuf buffer, Charset charset) {
    try {
      charset.newDecoder().decode(ByteBuffer.wrap(getBytes(buffer)));
      return true;
    } catch (CharacterCodingException malformed) {
      return false;
    }
  }

  public static String hexDump(ByteBuf buffer) {
    return hexDump(getBytes(buffer));
  }

  public static String hexDump(ByteBuf buffer, int index, int length) {
    return hexDump(getBytes(buffer, index, length));
  }

  public static String hexDump(byte[] array) {
    return HEX.formatHex(array);
  }

  public static String hexDump(byte[] array, int index, int length) {
    return HEX.formatHex(array, index, index + length);
  }

  public static byte[] decodeHexDump(CharSequence hex) {
    return HEX.parseHex(hex);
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

  public static void appendPrettyHexDump(StringBuilder dump, ByteBuf buffer) {
    dump.append(prettyHexDump(buffer));
  }
}
