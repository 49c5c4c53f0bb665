package io.eddy.handler.codec.http.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.HeldInput;
import org.jspecify.annotations.Nullable;

/** The pieces of one message. They are copied, as many tiny slices would each pin a whole read. */
public final class Gathered {
  private static final int DOUBLING_LIMIT = 512 << 10;

  private final int limit;
  private long expected;
  private @Nullable ByteBuf bytes;
  private @Nullable HeldInput charge;

  public Gathered(int limit) {
    this.limit = limit;
  }

  /** Returns false, and drops everything, if the piece would pass the limit. */
  public boolean add(ChannelHandlerContext ctx, ByteBuf piece, boolean last) {
    int size = piece.readableBytes();
    if (size > limit - (bytes == null ? 0 : bytes.readableBytes())) {
      release();
      return false;
    }
    if (size == 0) return true;
    if (bytes == null && last) {
      bytes = piece.retain();
    } else {
      if (bytes == null) bytes = ctx.alloc().buffer(size);
      if (bytes.writableBytes() < size) bytes.capacity(roomFor(bytes.writerIndex() + size));
      bytes.writeBytes(piece, piece.readerIndex(), size);
      if (charge == null) charge = Flow.of(ctx.channel()).heldInput();
      charge.set(bytes.capacity());
    }
    return true;
  }

  /** Announces the length of the message under way, so that no more is allocated for it. */
  public void expect(long length) {
    expected = length;
  }

  /** Room follows the bytes that have come, and what is spare counts against the budget. */
  private int roomFor(int needed) {
    long room = needed < DOUBLING_LIMIT ? 2L * needed : needed + needed / 4L;
    return Math.clamp(expected >= needed ? Math.min(room, expected) : room, needed, limit);
  }

  /** Gives the bytes to the caller, and starts afresh. */
  public ByteBuf take() {
    ByteBuf taken = bytes == null ? Unpooled.buffer(0) : bytes;
    bytes = null;
    if (charge != null) charge.set(0);
    return taken;
  }

  public void release() {
    if (bytes != null) take().release();
  }
}
