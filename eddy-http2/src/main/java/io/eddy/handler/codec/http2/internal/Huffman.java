package io.eddy.handler.codec.http2.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.AsciiString;
import java.util.Arrays;
import java.util.StringTokenizer;

/** The Huffman code of RFC 7541 appendix B. It is canonical, so its lengths determine it. */
final class Huffman {
  private static final int END_OF_STRING = 256;
  private static final int LONGEST = 30;

  /** Sixteen symbols to a row. */
  private static final byte[] LENGTHS =
      parse(
          """
          13 23 28 28 28 28 28 28 28 24 30 28 28 30 28 28
          28 28 28 28 28 28 30 28 28 28 28 28 28 28 28 28
           6 10 10 12 13  6  8 11 10 10  8 11  8  6  6  6
           5  5  5  6  6  6  6  6  6  6  7  8 15  6 12 10
          13  6  7  7  7  7  7  7  7  7  7  7  7  7  7  7
           7  7  7  7  7  7  7  7  8  7  8 13 19 13 14  6
          15  5  6  5  6  5  6  6  6  5  7  7  6  6  6  5
           6  7  6  5  5  6  7  7  7  7  7 15 11 14 13 28
          20 22 20 20 22 22 22 23 22 23 23 23 23 23 24 23
          24 24 22 23 24 23 23 23 23 21 22 23 22 23 23 24
          22 21 20 22 22 23 23 21 23 22 22 24 21 22 23 23
          21 21 22 21 23 22 23 23 20 22 22 22 23 22 22 23
          26 26 20 19 22 23 22 25 26 26 26 27 27 26 24 25
          19 21 26 27 27 26 27 24 21 21 26 26 28 27 27 27
          20 24 20 21 22 21 21 23 22 22 25 25 24 24 26 23
          26 27 26 26 27 27 27 27 27 28 27 27 27 27 27 26
          30\
          """);

  private static final int[] CODES = new int[LENGTHS.length];

  /** The symbols in the order of their codes, and those codes padded to the longest length. */
  private static final short[] SORTED = new short[LENGTHS.length];

  private static final int[] SORTED_CODES = new int[LENGTHS.length];

  /** The entry of the symbol whose code starts each byte, or -1 if that code is longer. */
  private static final short[] BY_FIRST_BYTE = new short[256];

  static {
    Arrays.fill(BY_FIRST_BYTE, (short) -1);
    int padded = 0;
    int rank = 0;
    for (int length = 1; length <= LONGEST; length++) {
      for (short symbol = 0; symbol < LENGTHS.length; symbol++) {
        if (LENGTHS[symbol] != length) continue;
        CODES[symbol] = padded >>> (LONGEST - length);
        SORTED[rank] = symbol;
        SORTED_CODES[rank++] = padded;
        int next = padded + (1 << (LONGEST - length));
        if (length <= 8)
          Arrays.fill(
              BY_FIRST_BYTE, padded >>> (LONGEST - 8), next >>> (LONGEST - 8), entryOf(symbol));
        padded = next;
      }
    }
  }

  private Huffman() {}

  private static byte[] parse(String table) {
    var numbers = new StringTokenizer(table);
    byte[] lengths = new byte[numbers.countTokens()];
    for (int i = 0; i < lengths.length; i++) lengths[i] = Byte.parseByte(numbers.nextToken());
    return lengths;
  }

  static long encodedLength(byte[] text) {
    long bits = 0;
    for (byte symbol : text) bits += LENGTHS[symbol & 0xff];
    return (bits + 7) / 8;
  }

  static void encode(byte[] text, ByteBuf out) {
    long bits = 0;
    int count = 0;
    for (byte symbol : text) {
      bits = bits << LENGTHS[symbol & 0xff] | CODES[symbol & 0xff];
      count += LENGTHS[symbol & 0xff];
      if (count >= 32) {
        count -= 32;
        out.writeInt((int) (bits >>> count));
      }
    }
    for (; count >= 8; count -= 8) out.writeByte((int) (bits >>> (count - 8)));
    if (count > 0) out.writeByte((int) (bits << (8 - count)) | (0xff >>> count));
  }

  static AsciiString decode(byte[] in, int from, int to) throws HpackException {
    byte[] text = new byte[(int) ((to - from) * 8L / 5)]; // No code is shorter than five bits.
    int length = 0;
    long bits = 0; // The next bit is the highest.
    int count = 0;
    while (true) {
      if (count < LONGEST) {
        for (; count <= 56 && from < to; count += 8) bits |= (in[from++] & 0xffL) << (56 - count);
      }
      int entry = BY_FIRST_BYTE[(int) (bits >>> 56)];
      if (entry < 0) entry = entryOf(longSymbol((int) (bits >>> (64 - LONGEST))));
      int used = entry & 0x1f;
      if (used > count) break;
      if (entry >> 5 == END_OF_STRING) throw new HpackException("A Huffman string holds EOS");
      text[length++] = (byte) (entry >> 5);
      bits <<= used;
      count -= used;
    }
    if (count > 7 || Long.bitCount(bits) != count)
      throw new HpackException("A Huffman string has bad padding");
    return new AsciiString(text, 0, length, false);
  }

  /** A symbol above the five bits of its code's length, so that one load gives both. */
  private static short entryOf(int symbol) {
    return (short) (symbol << 5 | LENGTHS[symbol]);
  }

  private static int longSymbol(int padded) {
    int rank = Arrays.binarySearch(SORTED_CODES, padded);
    return SORTED[rank >= 0 ? rank : -rank - 2];
  }
}
