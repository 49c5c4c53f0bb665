package io.eddy.buffer;

import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Storage;
import java.nio.ByteBuffer;

/**
 * Lets Eddy's drivers and write queues reach the storage behind a buffer. Not API. A buffer's
 * current user may call it.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public final class BufferInternals {
  private BufferInternals() {}

  /** A buffer that owns the storage, with all of it readable. */
  public static ByteBuf wrap(FlatStorage storage) {
    return new PlainByteBuf(PooledByteBufAllocator.DEFAULT, storage, storage.capacity());
  }

  /**
   * An empty buffer from the default allocator, which may hold an earlier owner's bytes. The caller
   * cuts its capacity down to what it has filled, before any other code sees it.
   */
  public static ByteBuf unwiped(int capacity) {
    var storage = FlatStorage.unwiped(capacity, Integer.MAX_VALUE);
    return new PlainByteBuf(PooledByteBufAllocator.DEFAULT, storage, 0);
  }

  /**
   * The address of a range that lies in one block of the pool, or else 0. It is valid for as long
   * as the caller holds the buffer.
   */
  public static long address(ByteBuf buffer, int index, int length) {
    int offset = buffer.toGet(index, length);
    Block block = buffer.storage instanceof FlatStorage flat ? flat.block() : null;
    return block == null ? 0 : block.address() + offset;
  }

  /** Takes over a new array, with all of it readable. Unlike a wrapped buffer, this can grow. */
  public static ByteBuf adopt(byte[] array) {
    var storage = FlatStorage.over(ByteBuffer.wrap(array), Integer.MAX_VALUE);
    return new PlainByteBuf(UnpooledByteBufAllocator.DEFAULT, storage, array.length);
  }

  /** Visits the readable bytes, and throws if the buffer has been released. */
  public static void visitReadable(ByteBuf buffer, Storage.PieceVisitor visitor) {
    int length = buffer.readableBytes();
    buffer.storage.visit(buffer.toGet(buffer.readerIndex(), length), length, visitor);
  }

  /** See {@link UnfinishedByteBuf}. Once the input has {@code ended}, it tells its true size. */
  public static ByteBuf unfinished(ByteBuf input, Error shortage, boolean ended, int mark) {
    return UnfinishedByteBuf.over(input, shortage, ended, mark);
  }

  /** The reader's mark in such a buffer, which is negative if it has none. */
  public static int markOf(ByteBuf unfinished) {
    return ((UnfinishedByteBuf) unfinished).mark;
  }
}
