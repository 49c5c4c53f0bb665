package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Writes each buffer's length, and then the buffer itself, whose ownership it passes on. A length
 * that does not fit the field fails the write with an {@link EncoderException}. Channels on any
 * thread may share it.
 */
@ChannelHandler.Sharable
public class LengthFieldPrepender extends MessageToMessageEncoder<ByteBuf> {
  private final boolean bigEndian;
  private final int fieldLength;
  private final long adjustment;
  private final long maxValue;

  public LengthFieldPrepender(int lengthFieldLength) {
    this(lengthFieldLength, 0, false);
  }

  public LengthFieldPrepender(int lengthFieldLength, boolean lengthIncludesLengthFieldLength) {
    this(lengthFieldLength, 0, lengthIncludesLengthFieldLength);
  }

  public LengthFieldPrepender(int lengthFieldLength, int lengthAdjustment) {
    this(lengthFieldLength, lengthAdjustment, false);
  }

  public LengthFieldPrepender(
      int lengthFieldLength, int lengthAdjustment, boolean lengthIncludesLengthFieldLength) {
    this(
        ByteOrder.BIG_ENDIAN, lengthFieldLength, lengthAdjustment, lengthIncludesLengthFieldLength);
  }

  public LengthFieldPrepender(
      ByteOrder byteOrder,
      int lengthFieldLength,
      int lengthAdjustment,
      boolean lengthIncludesLengthFieldLength) {
    super(ByteBuf.class);
    maxValue =
        switch (lengthFieldLength) {
          case 1, 2, 3, 4 -> (1L << (Byte.SIZE * lengthFieldLength)) - 1;
          case 8 -> Long.MAX_VALUE;
          default ->
              throw new IllegalArgumentException(
                  "lengthFieldLength: " + lengthFieldLength + " (expected: 1, 2, 3, 4 or 8)");
        };
    bigEndian = requireNonNull(byteOrder, "byteOrder") == ByteOrder.BIG_ENDIAN;
    fieldLength = lengthFieldLength;
    adjustment =
        (long) lengthAdjustment + (lengthIncludesLengthFieldLength ? lengthFieldLength : 0);
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, ByteBuf message, List<Object> out)
      throws Exception {
    Parts.addFrame(out, header(message), message);
  }

  private byte[] header(ByteBuf body) {
    long value = body.readableBytes() + adjustment;
    if (value < 0 || value > maxValue) {
      throw new IllegalArgumentException(
          "A length of "
              + value
              + " does not fit a field of "
              + fieldLength
              + " bytes (expected: 0 to "
              + maxValue
              + ')');
    }
    byte[] header = new byte[fieldLength];
    for (int i = 0; i < fieldLength; i++)
      header[bigEndian ? fieldLength - 1 - i : i] = (byte) (value >> (Byte.SIZE * i));
    return header;
  }
}
