package io.eddy.internal.linux;

import io.eddy.internal.driver.Gather;
import io.eddy.internal.memory.Block;
import java.io.IOException;

/** The pieces of sends as the kernel takes them: each send's {@code msghdr}, then its vectors. */
public final class IoVectors extends Gather {
  private static final int HEADER = 64;
  private static final int VECTOR = 16;
  private static final int SIZE = 64 << 10;

  private final long base;
  private long header;

  IoVectors(MappedMemory memory) throws IOException {
    super(memory, STAGING_SIZE);
    header = base = memory.map(SIZE);
  }

  @Override
  protected void piece(int number, Block block, int index, int length) {
    long vector = header + HEADER + (long) number * VECTOR;
    Memory.putLong(vector, block.address() + index);
    Memory.putLong(vector + 8, length);
  }

  /** Where the bytes of a send with one piece are. */
  public long firstAddress() {
    return Memory.getLong(header + HEADER);
  }

  /** Completes the {@code msghdr} of the send just collected, which stays until recycled. */
  public long message() {
    long message = header;
    Memory.zero(message, HEADER);
    Memory.putLong(message + 16, message + HEADER);
    Memory.putLong(message + 24, pieces());
    header += HEADER + (long) pieces() * VECTOR;
    return message;
  }

  @Override
  public boolean hasRoom() {
    return super.hasRoom() && header + HEADER + MAX_PIECES * VECTOR <= base + SIZE;
  }

  @Override
  public void recycle() {
    super.recycle();
    header = base;
  }
}
