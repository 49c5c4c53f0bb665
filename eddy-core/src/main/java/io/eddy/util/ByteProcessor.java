package io.eddy.util;

/** Visits the bytes of a buffer one by one, on the thread that searches it. */
@FunctionalInterface
public interface ByteProcessor {
  ByteProcessor FIND_NUL = value -> value != 0;
  ByteProcessor FIND_NON_NUL = value -> value == 0;
  ByteProcessor FIND_CR = value -> value != '\r';
  ByteProcessor FIND_NON_CR = value -> value == '\r';
  ByteProcessor FIND_LF = value -> value != '\n';
  ByteProcessor FIND_NON_LF = value -> value == '\n';
  ByteProcessor FIND_SEMI_COLON = value -> value != ';';
  ByteProcessor FIND_COMMA = value -> value != ',';
  ByteProcessor FIND_ASCII_SPACE = value -> value != ' ';
  ByteProcessor FIND_CRLF = value -> value != '\r' && value != '\n';
  ByteProcessor FIND_NON_CRLF = value -> value == '\r' || value == '\n';
  ByteProcessor FIND_LINEAR_WHITESPACE = value -> value != ' ' && value != '\t';
  ByteProcessor FIND_NON_LINEAR_WHITESPACE = value -> value == ' ' || value == '\t';

  /** Returns true to go on, false to stop at this byte. */
  boolean process(byte value) throws Exception;

  /** Stops at the first byte that has the given value. */
  class IndexOfProcessor implements ByteProcessor {
    private final byte sought;

    public IndexOfProcessor(byte sought) {
      this.sought = sought;
    }

    @Override
    public boolean process(byte value) {
      return value != sought;
    }
  }
}
