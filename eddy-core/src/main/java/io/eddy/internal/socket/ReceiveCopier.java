package io.eddy.internal.socket;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.AdaptiveRecvByteBufAllocator;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.RecvByteBufAllocator;
import io.eddy.internal.pipeline.Settings;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Copies what the driver received into buffers of the allocators that the program chose. */
final class ReceiveCopier {
  private @Nullable RecvByteBufAllocator chosen;
  private RecvByteBufAllocator.@Nullable Handle handle;
  private boolean inRound;

  /** Takes as much of the first buffer as the next one of the program's holds. */
  ByteBuf next(Queue<Object> arrived, Settings settings, ChannelConfig config) {
    var first = (ByteBuf) arrived.element();
    RecvByteBufAllocator sizes = settings.get(ChannelOption.RCVBUF_ALLOCATOR);
    if (handle == null || sizes != chosen) {
      handle = sizes.newHandle();
      chosen = sizes;
      inRound = false;
    }
    if (!inRound) handle.reset(config);
    ByteBuf copy =
        sizes == AdaptiveRecvByteBufAllocator.DEFAULT
            ? settings.allocator.ioBuffer(first.readableBytes())
            : handle.allocate(settings.allocator);
    try {
      fill(copy, arrived, handle);
      return copy;
    } catch (Throwable failure) {
      copy.release();
      throw failure;
    }
  }

  private void fill(ByteBuf copy, Queue<Object> arrived, RecvByteBufAllocator.Handle sizer) {
    var first = (ByteBuf) arrived.element();
    sizer.attemptedBytesRead(copy.writableBytes());
    int length = Math.clamp(copy.writableBytes(), 1, first.readableBytes());
    copy.writeBytes(first, length);
    if (!first.isReadable()) ((ByteBuf) arrived.remove()).release();
    sizer.lastBytesRead(length);
    sizer.incMessagesRead(1);
    inRound = sizer.continueReading() && !arrived.isEmpty();
    if (!inRound) sizer.readComplete();
  }
}
