package io.eddy.handler.codec;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;

/** Common delimiters, in new heap buffers that need no release. Any thread may call it. */
public final class Delimiters {
  private Delimiters() {}

  /** A zero byte. */
  public static ByteBuf[] nulDelimiter() {
    return new ByteBuf[] {Unpooled.wrappedBuffer(new byte[1])};
  }

  /** {@code \r\n} and {@code \n}. */
  public static ByteBuf[] lineDelimiter() {
    return new ByteBuf[] {
      Unpooled.wrappedBuffer(new byte[] {'\r', '\n'}), Unpooled.wrappedBuffer(new byte[] {'\n'})
    };
  }
}
