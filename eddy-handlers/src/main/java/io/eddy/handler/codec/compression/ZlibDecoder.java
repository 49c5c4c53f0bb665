package io.eddy.handler.codec.compression;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** Inflates one stream. It runs on its context's executor, and the next handler owns the output. */
public abstract class ZlibDecoder extends ByteToMessageDecoder {
  /** The most that one read may inflate to, or 0 if it is passed on in pieces. */
  protected final int maxAllocation;

  public ZlibDecoder() {
    this(0);
  }

  public ZlibDecoder(int maxAllocation) {
    this.maxAllocation = Checks.notNegative(maxAllocation, "maxAllocation");
  }

  /** Whether the stream has ended. */
  public abstract boolean isClosed();

  /**
   * Makes a buffer, or makes room in the given one, within {@link #maxAllocation}. If that is full
   * it throws {@link DecompressionException}, and the buffer stays the caller's.
   */
  protected ByteBuf prepareDecompressBuffer(
      ChannelHandlerContext ctx, @Nullable ByteBuf buffer, int preferredSize) {
    int most = maxAllocation == 0 ? Integer.MAX_VALUE : maxAllocation;
    if (buffer == null) return ctx.alloc().heapBuffer(Math.min(preferredSize, most), most);
    if (buffer.maxWritableBytes() == 0) throw exhausted(buffer);
    return buffer.ensureWritable(Math.min(preferredSize, buffer.maxWritableBytes()));
  }

  final DecompressionException exhausted(ByteBuf buffer) {
    decompressionBufferExhausted(buffer.duplicate());
    buffer.skipBytes(buffer.readableBytes());
    return new DecompressionException(
        "The inflated data exceeds maxAllocation, " + buffer.maxCapacity() + " bytes");
  }

  /** Hears that the limit is about to be reported. The buffer is only lent. */
  protected void decompressionBufferExhausted(ByteBuf buffer) {}
}
