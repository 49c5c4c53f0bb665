package io.eddy.internal.linux;

import io.eddy.internal.memory.WorkingMemory;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Working memory whose reserve is mapped from the kernel, which backs only the pages in use. */
public final class MappedMemory extends WorkingMemory {
  private final Resources mappings = new Resources();

  /** The address of zeroed pages. */
  long map(int size) throws IOException {
    return mappings.mapping(Memory.map(size), size);
  }

  @Override
  protected ByteBuffer reserve(int size) throws IOException {
    return Memory.view(map(size), size);
  }

  public void close() {
    mappings.release();
  }
}
