package io.eddy.buffer;

import io.eddy.bridge.build.AddsTo;

/** Helpers for buffers that have a byte order. All of Eddy's are big-endian. */
@AddsTo(ByteBufUtil.class)
final class ByteBufUtilAdditions {
  private ByteBufUtilAdditions() {}

  public static int readUnsignedShortBE(ByteBuf buffer) {
    return buffer.readUnsignedShort();
  }

  public static int readIntBE(ByteBuf buffer) {
    return buffer.readInt();
  }

  public static ByteBuf writeShortBE(ByteBuf buffer, int value) {
    return buffer.writeShort(value);
  }

  public static ByteBuf setShortBE(ByteBuf buffer, int index, int value) {
    return buffer.setShort(index, value);
  }

  public static ByteBuf writeMediumBE(ByteBuf buffer, int value) {
    return buffer.writeMedium(value);
  }

  public static short swapShort(short value) {
    return Short.reverseBytes(value);
  }

  public static int swapMedium(int value) {
    return Integer.reverseBytes(value) >> 8;
  }

  public static int swapInt(int value) {
    return Integer.reverseBytes(value);
  }

  public static long swapLong(long value) {
    return Long.reverseBytes(value);
  }
}
