package io.eddy.handler.codec.http.websocketx;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The layout of a frame, from RFC 6455 section 5.2. */
final class FrameFormat {
  static final int CONTINUATION = 0;
  static final int TEXT = 1;
  static final int BINARY = 2;
  static final int CLOSE = 8;
  static final int PING = 9;
  static final int PONG = 10;

  static final int FINAL = 0x80;
  static final int MASKED = 0x80;
  static final int LENGTH_16 = 126;
  static final int LENGTH_64 = 127;
  static final int MAX_HEADER = 14;
  static final int MAX_CONTROL_PAYLOAD = 125;
  static final int DEFAULT_MAX_PAYLOAD = 64 << 10;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private FrameFormat() {}

  static boolean isControl(int opcode) {
    return opcode >= CLOSE;
  }

  /** Masks or unmasks a payload in place. */
  static void mask(byte[] bytes, int from, int to, int key) {
    long wide = ((long) key << 32) | Integer.toUnsignedLong(key);
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES)
      WORDS.set(bytes, at, (long) WORDS.get(bytes, at) ^ wide);
    for (; at < to; at++) bytes[at] = (byte) (bytes[at] ^ (key >> (24 - 8 * ((at - from) & 3))));
  }
}
