package io.eddy.internal.socket;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.AdaptiveRecvByteBufAllocator;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.RecvByteBufAllocator;
import io.eddy.internal.pipeline.Settings;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Copies what the driver received into buffers of the allocators that the program chose. */
final class ReceiveCopier {
  private @Nullable RecvByteBufAllocator chosen;
  private RecvByteBufAllocator.@Nullable Handle handle;

  /** Takes as much of the first buffer as the next one of the program's holds. */
  ByteBuf next(Queue<Object> arrived, Settings settings) {
    var first = (ByteBuf) arrived.element();
    RecvByteBufAllocator sizes = settings.get(ChannelOption.RCVBUF_ALLOCATOR);
    if (handle == null || sizes != chosen) handle = sizes.newHandle();
    chosen = sizes;
    ByteBuf copy =
        sizes == AdaptiveRecvByteBufAllocator.DEFAULT
            ? settings.allocator.ioBuffer(first.readableBytes())
            : handle.allocate(settings.allocator);
    int length = Math.clamp(copy.writableBytes(), 1, first.readableBytes());
    copy.writeBytes(first, length);
    if (!first.isReadable()) ((ByteBuf) arrived.remove()).release();
    handle.lastBytesRead(length);
    return copy;
  }
}
