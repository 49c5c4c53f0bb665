package io.eddy.buffer;

import io.eddy.internal.memory.Storage;

/** Nearly every buffer that is not a composite: heap or direct, a whole or a view. */
final class PlainByteBuf extends ByteBuf {
  PlainByteBuf(ByteBufAllocator allocator, Storage storage, int writerIndex) {
    super(allocator, storage, writerIndex);
  }

  PlainByteBuf(ByteBuf source, int offset, int length, boolean readOnly, Counting counting) {
    super(source, offset, length, readOnly, counting);
  }
}
