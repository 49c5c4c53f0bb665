package io.eddy.buffer;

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
