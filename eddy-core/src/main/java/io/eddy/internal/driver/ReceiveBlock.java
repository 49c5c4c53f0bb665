package io.eddy.internal.driver;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.WorkingMemory;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The one block that a driver's {@link ReadyLink}s read into. It is taken on first use. */
public final class ReceiveBlock {
  static final int SIZE = 64 << 10;

  private final WorkingMemory memory;
  private Block @Nullable [] slot;

  public ReceiveBlock(WorkingMemory memory) {
    this.memory = memory;
  }

  public Block get() throws IOException {
    if (slot == null) slot = new Block[] {memory.take(SIZE)};
    return slot[0];
  }

  ByteBuf claim(int length) throws IOException {
    return Received.claim(memory, requireNonNull(slot), 0, length);
  }

  public void close() {
    if (slot != null) memory.give(slot[0]);
    slot = null;
  }
}
