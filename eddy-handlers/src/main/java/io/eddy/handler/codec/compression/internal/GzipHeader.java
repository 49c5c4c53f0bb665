package io.eddy.handler.codec.compression.internal;

import java.util.zip.DataFormatException;

/** Skips a gzip member's header (RFC 1952) a byte at a time; the JDK reads one only by blocking. */
final class GzipHeader {
  private static final int FIXED_LENGTH = 10;
  private static final int CRC = 2;
  private static final int EXTRA = 4;
  private static final int NAME = 8;
  private static final int COMMENT = 16;
  private static final int RESERVED = 0xe0;
  private static final int[] MAGIC = {0x1f, 0x8b, 8};

  /** The optional parts that are still to come. */
  private int parts;

  private int fixedRead;
  private int partRead;
  private int extraLength;

  /** Returns whether this byte was the header's last. */
  boolean accept(int b) throws DataFormatException {
    if (fixedRead < FIXED_LENGTH) {
      if (fixedRead == MAGIC.length) parts = b & ~1;
      if ((fixedRead < MAGIC.length && b != MAGIC[fixedRead]) || (parts & RESERVED) != 0)
        throw new DataFormatException("not a gzip header");
      fixedRead++;
    } else if ((parts & EXTRA) != 0) {
      if (partRead < 2) extraLength |= b << (8 * partRead);
      if (++partRead == 2 + extraLength) finish(EXTRA);
    } else if ((parts & (NAME | COMMENT)) != 0) {
      if (b == 0) finish((parts & NAME) != 0 ? NAME : COMMENT);
    } else if (++partRead == 2) {
      finish(CRC);
    }
    return fixedRead == FIXED_LENGTH && parts == 0;
  }

  private void finish(int part) {
    parts &= ~part;
    partRead = 0;
  }
}
