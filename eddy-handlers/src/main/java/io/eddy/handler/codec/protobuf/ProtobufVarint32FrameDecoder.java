package io.eddy.handler.codec.protobuf;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.handler.codec.CorruptedFrameException;
import io.eddy.handler.codec.DecoderException;
import io.eddy.handler.codec.TooLongFrameException;
import io.eddy.util.internal.Checks;
import java.util.List;

/**
 * Cuts frames by a varint length, and passes each on without it, as a buffer that the next handler
 * must release. A frame over the limit raises {@link TooLongFrameException} and is skipped. A
 * negative or malformed length raises {@link CorruptedFrameException}, and all later input is
 * dropped. It runs on its context's executor.
 */
public class ProtobufVarint32FrameDecoder extends ByteToMessageDecoder {
  private static final int DEFAULT_MAX_LENGTH = 64 << 20;
  private static final int MAX_PREFIX = 5;

  private final int maxFrameLength;
  private long toSkip;

  /** Takes frames of up to 64 MiB. */
  public ProtobufVarint32FrameDecoder() {
    this(DEFAULT_MAX_LENGTH);
  }

  /** The limit does not count the length itself. */
  public ProtobufVarint32FrameDecoder(int maxFrameLength) {
    this.maxFrameLength = Checks.positive(maxFrameLength, "maxFrameLength");
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    if (toSkip > 0) {
      int count = (int) Math.min(toSkip, in.readableBytes());
      in.skipBytes(count);
      toSkip -= count;
      return;
    }
    long length = 0;
    int prefix = 0;
    byte group;
    do {
      if (prefix == in.readableBytes()) return;
      group = in.getByte(in.readerIndex() + prefix);
      length |= (group & 0x7fL) << (7 * prefix++);
    } while (group < 0 && prefix < MAX_PREFIX);

    if (group < 0 || length > maxFrameLength) {
      in.skipBytes(prefix);
      throw refuse(length, group < 0);
    } else if (in.readableBytes() - prefix >= length) {
      out.add(in.skipBytes(prefix).readRetainedSlice((int) length));
    } else {
      awaitReadableBytes((int) Math.min(Integer.MAX_VALUE, prefix + length));
    }
  }

  private DecoderException refuse(long length, boolean unterminated) {
    if (!unterminated && length <= Integer.MAX_VALUE) {
      toSkip = length;
      return new TooLongFrameException(
          "A frame of " + length + " bytes exceeds the limit of " + maxFrameLength);
    }
    toSkip = Long.MAX_VALUE;
    String found =
        unterminated || length > 0xffff_ffffL ? "wider than 32 bits" : "negative: " + (int) length;
    return new CorruptedFrameException(
        "A frame's length is " + found + " (limit: " + maxFrameLength + ')');
  }

  @Override
  protected final boolean skipsBadFrames() {
    return true;
  }
}
