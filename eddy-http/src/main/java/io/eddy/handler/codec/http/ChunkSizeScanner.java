package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.internal.Ascii;
import java.util.HexFormat;

/** Reads the line before a chunk, by RFC 9112 section 7.1. Extensions are checked and dropped. */
final class ChunkSizeScanner {
  private enum State {
    START,
    SIZE,
    BEFORE_SEMICOLON,
    BEFORE_NAME,
    NAME,
    AFTER_NAME,
    BEFORE_VALUE,
    TOKEN,
    QUOTED,
    ESCAPED,
    AFTER_QUOTE,
    CR,
    /** The rest of a line that is not checked. */
    IGNORED,
    DONE
  }

  private final int maxLength;
  private final boolean lenient;
  private State state = State.START;
  private long size;
  private int length;

  /** A lenient one checks nothing after the size. */
  ChunkSizeScanner(int maxLength, boolean lenient) {
    this.lenient = lenient;
    this.maxLength = maxLength;
  }

  /** The size, or -1 if the line has not ended. */
  long scan(ByteBuf in) {
    while (in.isReadable()) {
      byte b = in.readByte();
      state = next(b);
      if (state == State.DONE) {
        long found = size;
        state = State.START;
        size = length = 0;
        return found;
      }
      if (++length > maxLength + (b == '\r' ? 1 : 0))
        throw new IllegalArgumentException("A chunk-size line exceeds " + maxLength + " bytes");
    }
    return -1;
  }

  private State next(byte b) {
    boolean blank = Syntax.isBlank(b);
    return switch (state) {
      case START -> expect(addDigit(b), State.SIZE);
      case SIZE -> addDigit(b) ? state : afterSize(b);
      case IGNORED -> b == '\n' ? State.DONE : state;
      case BEFORE_SEMICOLON -> blank ? state : expect(b == ';', State.BEFORE_NAME);
      case BEFORE_NAME -> blank ? state : expect(Ascii.isToken(b), State.NAME);
      case NAME -> {
        if (Ascii.isToken(b)) yield state;
        if (b == '=') yield State.BEFORE_VALUE;
        yield blank ? State.AFTER_NAME : afterItem(b);
      }
      case AFTER_NAME -> {
        if (b == '=') yield State.BEFORE_VALUE;
        yield blank ? state : expect(b == ';', State.BEFORE_NAME);
      }
      case BEFORE_VALUE -> {
        if (b == '"') yield State.QUOTED;
        yield blank ? state : expect(Ascii.isToken(b), State.TOKEN);
      }
      case TOKEN -> Ascii.isToken(b) ? state : afterItem(b);
      case QUOTED -> {
        if (b == '"') yield State.AFTER_QUOTE;
        yield b == '\\' ? State.ESCAPED : expect(isText(b), state);
      }
      case ESCAPED -> expect(isText(b), State.QUOTED);
      case AFTER_QUOTE -> afterItem(b);
      case CR, DONE -> expect(b == '\n', State.DONE);
    };
  }

  private boolean addDigit(byte b) {
    if (!HexFormat.isHexDigit(b)) return false;
    if (size > Long.MAX_VALUE >> 4)
      throw new IllegalArgumentException("A chunk size exceeds 2^63 - 1");
    size = size * 16 + HexFormat.fromHexDigit(b);
    return true;
  }

  private State afterSize(byte b) {
    if (!lenient) return afterItem(b);
    return b == '\n'
        ? State.DONE
        : expect(Syntax.isBlank(b) || b == ';' || b == '\r', State.IGNORED);
  }

  private static State afterItem(byte b) {
    if (b == '\r') return State.CR;
    return b == ';' ? State.BEFORE_NAME : expect(Syntax.isBlank(b), State.BEFORE_SEMICOLON);
  }

  private static boolean isText(byte b) {
    return b == '\t' || ((b & 0xff) >= ' ' && b != 0x7f);
  }

  private static State expect(boolean met, State next) {
    if (!met) throw new IllegalArgumentException("A chunk-size line is malformed");
    return next;
  }
}
