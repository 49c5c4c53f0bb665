package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Works on text eight bytes at a time. A test marks a byte by setting its top bit. Searches take no
 * limit: their array must end with {@link #PADDING} zeros, which stop them all.
 */
final class Words {
  static final int PADDING = Long.BYTES;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH = 0x0101_0101_0101_0101L;
  private static final long MARKS = EACH << 7;
  private static final long CASE = 0x20 * EACH;

  private Words() {}

  static long at(byte[] bytes, int index) {
    return (long) WORDS.get(bytes, index);
  }

  /** The first eight characters, filled up with zeros. */
  static long of(AsciiString text) {
    return at(Arrays.copyOf(text.toByteArray(), Long.BYTES), 0);
  }

  /** The index of the next byte that is below {@code lowest}, or is DEL. */
  static int nextBelow(char lowest, byte[] bytes, int from) {
    for (int index = from; ; index += Long.BYTES) {
      long word = at(bytes, index);
      // Subtracting marks a byte that was too low, or was DEL before the xor.
      // A borrow can mark later bytes too, but the first mark is always true.
      long marks = ((word - lowest * EACH) | ((word ^ ~MARKS) - EACH)) & ~word & MARKS;
      if (marks != 0) return index + firstMarked(marks);
    }
  }

  /** The index of the next byte that cannot be part of a token. */
  static int tokenEnd(byte[] bytes, int from) {
    for (int index = from; ; ) {
      long others = othersThanLettersAndDashes(at(bytes, index));
      if (others == 0) {
        index += Long.BYTES;
      } else {
        index += firstMarked(others);
        if (!Ascii.isToken(bytes[index])) return index;
        index++;
      }
    }
  }

  private static long othersThanLettersAndDashes(long word) {
    long notDashes = (((word & ~MARKS) ^ ('-' * EACH)) + ~MARKS) | word;
    return notDashes & ~letters(word) & MARKS;
  }

  /** Seven bits and a summand below 128 cannot carry into the next byte. */
  private static long letters(long word) {
    long lower = (word & ~MARKS) | CASE;
    return (lower + (0x80 - 'a') * EACH) & ~(lower + (0x7f - 'z') * EACH) & ~word & MARKS;
  }

  private static int firstMarked(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** Whether the bytes from this index on begin with the text, whatever their case. */
  static boolean spell(byte[] bytes, int from, CharSequence text) {
    int last = text.length() - Long.BYTES;
    if (last >= 0 && text instanceof AsciiString ascii) {
      for (int i = 0; ; i = Math.min(i + Long.BYTES, last)) {
        long word = at(ascii.array(), ascii.arrayOffset() + i);
        // Shifted, a letter's mark is the bit that holds its case.
        if (((word ^ at(bytes, from + i)) & ~(letters(word) >>> 2)) != 0) return false;
        if (i == last) return true;
      }
    }
    for (int i = 0; i < text.length(); i++) {
      char found = AsciiString.b2c(bytes[from + i]);
      char wanted = text.charAt(i);
      if (found != wanted && AsciiString.toLowerCase(found) != AsciiString.toLowerCase(wanted))
        return false;
    }
    return true;
  }
}
