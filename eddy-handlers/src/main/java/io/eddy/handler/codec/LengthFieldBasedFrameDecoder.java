package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts frames by a length in their header. A frame is {@code lengthFieldOffset + lengthFieldLength
 * + length + lengthAdjustment} bytes long, and is passed on without its first {@code
 * initialBytesToStrip}, as a buffer that the next handler must release. It runs on its context's
 * executor.
 *
 * <p>A frame longer than {@code maxFrameLength}, header included, raises {@link
 * TooLongFrameException} and is skipped without being stored. A negative length raises {@link
 * CorruptedFrameException}, and all later input is dropped, as no boundary in it can be known.
 *
 * {@snippet :
 * // A 4-byte length, and then that many bytes. Handlers see and write only those bytes.
 * pipeline.addLast(new LengthFieldBasedFrameDecoder(1 << 20, 0, 4, 0, 4));
 * pipeline.addLast(new LengthFieldPrepender(4));
 * }
 */
public class LengthFieldBasedFrameDecoder extends ByteToMessageDecoder {
  private final ByteOrder byteOrder;
  private final int maxFrameLength;
  private final int fieldOffset;
  private final int fieldLength;
  private final int adjustment;
  private final int bytesToStrip;
  private final boolean failFast;

  /** What is left of a refused frame. */
  private long toSkip;

  /** The refusal, until it is thrown. */
  private @Nullable DecoderException refusal;

  /** For a big-endian field that counts the bytes after it. Frames keep their header. */
  public LengthFieldBasedFrameDecoder(
      int maxFrameLength, int lengthFieldOffset, int lengthFieldLength) {
    this(maxFrameLength, lengthFieldOffset, lengthFieldLength, 0, 0);
  }

  /**
   * For a big-endian length field.
   *
   * @param maxFrameLength the longest frame to accept, header included
   * @param lengthFieldOffset how many bytes come before the field
   * @param lengthFieldLength the field's size: 1, 2, 3, 4 or 8 bytes
   * @param lengthAdjustment what to add to the field's value to get the number of bytes after it
   * @param initialBytesToStrip how many bytes to drop from the front of each frame
   */
  public LengthFieldBasedFrameDecoder(
      int maxFrameLength,
      int lengthFieldOffset,
      int lengthFieldLength,
      int lengthAdjustment,
      int initialBytesToStrip) {
    this(
        maxFrameLength,
        lengthFieldOffset,
        lengthFieldLength,
        lengthAdjustment,
        initialBytesToStrip,
        true);
  }

  public LengthFieldBasedFrameDecoder(
      int maxFrameLength,
      int lengthFieldOffset,
      int lengthFieldLength,
      int lengthAdjustment,
      int initialBytesToStrip,
      boolean failFast) {
    this(
        ByteOrder.BIG_ENDIAN,
        maxFrameLength,
        lengthFieldOffset,
        lengthFieldLength,
        lengthAdjustment,
        initialBytesToStrip,
        failFast);
  }

  /** Without {@code failFast}, a frame that is too long is reported once it has been skipped. */
  public LengthFieldBasedFrameDecoder(
      ByteOrder byteOrder,
      int maxFrameLength,
      int lengthFieldOffset,
      int lengthFieldLength,
      int lengthAdjustment,
      int initialBytesToStrip,
      boolean failFast) {
    this.byteOrder = requireNonNull(byteOrder, "byteOrder");
    this.maxFrameLength = Checks.positive(maxFrameLength, "maxFrameLength");
    this.fieldLength = Checks.between(lengthFieldLength, 0, maxFrameLength, "lengthFieldLength");
    this.fieldOffset =
        Checks.between(
            lengthFieldOffset, 0, maxFrameLength - lengthFieldLength, "lengthFieldOffset");
    this.adjustment = lengthAdjustment;
    this.bytesToStrip = Checks.notNegative(initialBytesToStrip, "initialBytesToStrip");
    this.failFast = failFast;
  }

  @Override
  protected final void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    Object frame = decode(ctx, in);
    if (frame != null) out.add(frame);
  }

  /** The next frame, which the caller owns, or null if it has not all arrived. */
  protected @Nullable Object decode(ChannelHandlerContext ctx, ByteBuf in) throws Exception {
    if (toSkip > 0) skip(in);
    int headerLength = fieldOffset + fieldLength;
    if (in.readableBytes() < headerLength || toSkip > 0) return null;
    int start = in.readerIndex();
    long field = getUnadjustedFrameLength(in, start + fieldOffset, fieldLength, byteOrder);
    long length = Math.min(field, Long.MAX_VALUE / 2) + adjustment + headerLength;
    if (field < 0
        || length < Math.max(1, headerLength)
        || length > maxFrameLength
        || length < bytesToStrip) {
      refuse(field, length);
      skip(in);
      return null;
    }
    if (in.readableBytes() < length) {
      awaitReadableBytes((int) length);
      return null;
    }
    in.skipBytes(bytesToStrip);
    ByteBuf frame = extractFrame(ctx, in, start + bytesToStrip, (int) length - bytesToStrip);
    in.readerIndex(start + (int) length);
    return frame;
  }

  private void refuse(long field, long length) {
    toSkip = length;
    if (field < 0 || length < Math.max(1, fieldOffset + fieldLength)) {
      toSkip = Long.MAX_VALUE;
      refusal =
          new CorruptedFrameException(
              "The length field holds "
                  + field
                  + ", which is negative or ends the frame inside its header (lengthAdjustment: "
                  + adjustment
                  + ", limit: "
                  + maxFrameLength
                  + ')');
    } else if (length > maxFrameLength) {
      String exact = Long.toUnsignedString(field + adjustment + fieldOffset + fieldLength);
      refusal =
          new TooLongFrameException(
              "A frame of " + exact + " bytes exceeds the limit of " + maxFrameLength);
    } else {
      refusal =
          new CorruptedFrameException(
              "A frame of "
                  + length
                  + " bytes is shorter than initialBytesToStrip: "
                  + bytesToStrip);
    }
  }

  private void skip(ByteBuf in) {
    int count = (int) Math.min(toSkip, in.readableBytes());
    in.skipBytes(count);
    toSkip -= count;
    DecoderException due = refusal;
    if (due == null || (due instanceof TooLongFrameException && !failFast && toSkip > 0)) return;
    refusal = null;
    throw due;
  }

  /**
   * Reads an unsigned field of 1, 2, 3, 4 or 8 bytes without moving an index. Override it for
   * others.
   */
  protected long getUnadjustedFrameLength(ByteBuf buffer, int offset, int length, ByteOrder order) {
    boolean big = order == ByteOrder.BIG_ENDIAN;
    return switch (length) {
      case 1 -> buffer.getUnsignedByte(offset);
      case 2 -> big ? buffer.getUnsignedShort(offset) : buffer.getUnsignedShortLE(offset);
      case 3 -> big ? buffer.getUnsignedMedium(offset) : buffer.getUnsignedMediumLE(offset);
      case 4 -> big ? buffer.getUnsignedInt(offset) : buffer.getUnsignedIntLE(offset);
      case 8 -> big ? buffer.getLong(offset) : buffer.getLongLE(offset);
      default ->
          throw new DecoderException(
              "lengthFieldLength: " + length + " (expected: 1, 2, 3, 4 or 8)");
    };
  }

  /** The frame as a buffer that the caller owns. By default it is a retained slice. */
  protected ByteBuf extractFrame(ChannelHandlerContext ctx, ByteBuf buffer, int index, int length) {
    return buffer.retainedSlice(index, length);
  }

  @Override
  protected final boolean skipsBadFrames() {
    return true;
  }
}
