package io.eddy.handler.codec.compression;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.compression.internal.Inflation;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.DataFormatException;

/**
 * Inflates with the JDK. By default it passes on each 64 KiB before it makes more, so its memory is
 * constant. With a {@code maxAllocation}, each read becomes one buffer, and a larger one is an
 * error. Input after the stream's end, or after an error, is discarded. It runs on its context's
 * executor, and the next handler owns the output.
 */
public class JdkZlibDecoder extends ZlibDecoder {
  private static final int PIECE = 64 << 10;

  private final Inflation inflation;
  private final byte[] scratch = new byte[4096];
  private boolean stopped;

  public JdkZlibDecoder() {
    this(0);
  }

  public JdkZlibDecoder(int maxAllocation) {
    this(ZlibWrapper.ZLIB, maxAllocation);
  }

  public JdkZlibDecoder(byte[] dictionary) {
    this(dictionary, 0);
  }

  public JdkZlibDecoder(ZlibWrapper wrapper) {
    this(wrapper, 0);
  }

  public JdkZlibDecoder(ZlibWrapper wrapper, int maxAllocation) {
    this(wrapper, false, maxAllocation);
  }

  public JdkZlibDecoder(boolean decompressConcatenated) {
    this(decompressConcatenated, 0);
  }

  public JdkZlibDecoder(boolean decompressConcatenated, int maxAllocation) {
    this(ZlibWrapper.GZIP, decompressConcatenated, maxAllocation);
  }

  public JdkZlibDecoder(ZlibWrapper wrapper, boolean decompressConcatenated) {
    this(wrapper, decompressConcatenated, 0);
  }

  public JdkZlibDecoder(byte[] dictionary, int maxAllocation) {
    this(maxAllocation);
    inflation.useDictionary(dictionary);
  }

  /** With {@code decompressConcatenated}, one gzip member may follow another. */
  public JdkZlibDecoder(ZlibWrapper wrapper, boolean decompressConcatenated, int maxAllocation) {
    super(maxAllocation);
    boolean gzip = requireNonNull(wrapper, "wrapper") == ZlibWrapper.GZIP;
    inflation = new Inflation(gzip, wrapper != ZlibWrapper.ZLIB_OR_NONE, false);
    if (wrapper == ZlibWrapper.NONE) inflation.expectRaw();
    if (!gzip || !decompressConcatenated) inflation.stopAtFirstEnd();
  }

  @Override
  public boolean isClosed() {
    return stopped || inflation.isFinished();
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    ByteBuffer input = in.nioBuffer();
    in.skipBytes(in.readableBytes());
    ByteBuf piece = null;
    try {
      for (int count; !stopped && (count = inflation.inflate(input, scratch)) > 0; ) {
        if (maxAllocation == 0 && piece != null && piece.readableBytes() + count > PIECE) {
          ByteBuf full = piece;
          piece = null;
          fire(ctx, full);
          if (stopped) return;
        }
        if (piece == null) piece = prepareDecompressBuffer(ctx, null, count);
        int room = piece.maxWritableBytes();
        piece.writeBytes(scratch, 0, Math.min(count, room));
        if (count > room) throw exhausted(piece);
      }
      if (piece != null) out.add(piece.retain());
    } catch (DataFormatException corrupt) {
      stopped = true;
      // Whole gzip members from before the damage are still good.
      long sound = piece == null ? 0 : piece.readableBytes() - inflation.uncheckedBytes();
      if (piece != null && sound > 0) fire(ctx, piece.readRetainedSlice((int) sound));
      throw new DecompressionException(
          "The compressed data is corrupt: " + corrupt.getMessage(), corrupt);
    } catch (DecompressionException tooLong) {
      stopped = true;
      throw tooLong;
    } finally {
      if (piece != null) piece.release();
    }
  }

  private void fire(ChannelHandlerContext ctx, ByteBuf piece) {
    boolean active = ctx.channel().isActive();
    ctx.fireChannelRead(piece);
    stopped |= active && !ctx.channel().isActive(); // Its receiver wants no more.
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {
    stopped = true;
    inflation.close();
  }
}
