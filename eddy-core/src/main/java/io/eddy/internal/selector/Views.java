package io.eddy.internal.selector;

import io.eddy.internal.driver.Gather;
import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.WorkingMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.GatheringByteChannel;

/** The pieces of a send as the JDK takes them. It copies only those that are on the heap. */
final class Views extends Gather {
  /** Small, since there may be hundreds of loops. */
  private static final int HEAP_STAGING_SIZE = 32 << 10;

  private final ByteBuffer[] views = new ByteBuffer[MAX_PIECES];

  Views(WorkingMemory memory) {
    super(memory, HEAP_STAGING_SIZE);
  }

  @Override
  protected void piece(int number, Block block, int index, int length) {
    views[number] = block.bytes().slice(index, length);
  }

  long writeTo(GatheringByteChannel channel) throws IOException {
    return pieces() == 1 ? channel.write(views[0]) : channel.write(views, 0, pieces());
  }
}
