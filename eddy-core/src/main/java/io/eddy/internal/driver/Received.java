package io.eddy.internal.driver;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.WorkingMemory;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Turns what the kernel put in one of a driver's blocks into a buffer that a handler may keep. */
public final class Received {
  private Received() {}

  /**
   * A block that is over half full is handed on and replaced. Fewer bytes are copied, so that they
   * do not hold a large block; so are any, if the pool has no replacement or the block is not its
   * own.
   */
  public static ByteBuf claim(WorkingMemory memory, Block[] blocks, int slot, int length)
      throws IOException {
    try {
      Block filled = blocks[slot];
      if (length > filled.size() / 2) {
        Block replacement =
            filled.isPooled() ? BlockPool.take(filled.size()) : memory.takePooled(filled.size());
        if (replacement != null) {
          blocks[slot] = replacement;
          if (filled.isPooled()) return BufferInternals.wrap(FlatStorage.over(filled, length));
        }
      }
      return copy(filled.bytes(), 0, length);
    } catch (OutOfMemoryError exhausted) {
      // The bytes are lost, so the stream must end here instead of going on with a gap.
      throw new IOException("No memory is left for received bytes", exhausted);
    }
  }

  public static ByteBuf copy(ByteBuffer source, int index, int length) {
    FlatStorage copy = FlatStorage.unwiped(length, Integer.MAX_VALUE);
    copy.set(0, source, index, length);
    return BufferInternals.wrap(copy);
  }
}
