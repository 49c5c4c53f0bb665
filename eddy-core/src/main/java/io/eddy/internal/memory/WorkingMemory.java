package io.eddy.internal.memory;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that a driver keeps for its own work. They are the pool's while it can spare them.
 * Otherwise they come from a reserve that the JVM's direct-memory limit does not count, which here
 * is the heap.
 */
public class WorkingMemory {
  /** Null if the pool has none to spare. The caller must {@link #give} the block back. */
  public final @Nullable Block takePooled(int size) {
    if (!Allowance.DRIVERS.lease(size)) return null;
    Block block = BlockPool.take(size);
    Allowance.DRIVERS.giveBack(size - (block == null ? 0 : block.size()));
    return block;
  }

  /** The block is valid for as long as the driver is open. */
  public final Block takeReserved(int size) throws IOException {
    return Block.unpooled(reserve(size));
  }

  public final Block take(int size) throws IOException {
    Block block = takePooled(size);
    return block != null ? block : takeReserved(size);
  }

  /** Takes back a block, or a pooled one of the same size that has replaced it. */
  public final void give(@Nullable Block block) {
    if (block == null || !block.isPooled()) return;
    Allowance.DRIVERS.giveBack(block.size());
    BlockPool.give(block);
  }

  protected ByteBuffer reserve(int size) throws IOException {
    return ByteBuffer.allocate(size);
  }
}
