package io.eddy.internal.uring;

import io.eddy.buffer.ByteBuf;
import io.eddy.internal.driver.Received;
import io.eddy.internal.linux.MappedMemory;
import io.eddy.internal.linux.Memory;
import io.eddy.internal.linux.Resources;
import io.eddy.internal.linux.Scratch;
import io.eddy.internal.memory.Block;
import io.eddy.internal.uring.Structs.BufferEntry;
import io.eddy.internal.uring.Structs.BufferRegistration;
import io.eddy.internal.uring.Structs.BufferRingHeader;
import io.eddy.util.internal.Log;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;

/**
 * Blocks of one size that the kernel picks from as bytes arrive. It gets its first ones on first
 * use, and grows when it runs dry.
 */
final class BufferRing {
  private static final int REGISTER_PBUF_RING = 22;
  private static final int UNREGISTER_PBUF_RING = 23;

  final int group;
  final int blockSize;

  private final Ring ring;
  private final long entries;
  private final Block[] blocks;
  private final int firstBlocks;
  private final MappedMemory memory = new MappedMemory();

  /** Links that found it empty, served in order so that none waits for ever. */
  private final ArrayDeque<UringLink> starved = new ArrayDeque<>();

  private int count;
  private int tail;
  private boolean ranDry;

  BufferRing(
      Resources resources, Ring ring, int group, int blockSize, int firstBlocks, int mostBlocks)
      throws IOException {
    this.ring = ring;
    this.group = group;
    this.blockSize = blockSize;
    this.firstBlocks = firstBlocks;
    blocks = new Block[mostBlocks];
    long size = (long) mostBlocks * BufferEntry.SIZE;
    entries = resources.mapping(Memory.map(size), size);
    ring.register(REGISTER_PBUF_RING, describe(entries, mostBlocks), 1);
    resources.own(this, BufferRing::close);
  }

  private long describe(long address, int size) {
    long registration = Scratch.address();
    Memory.zero(registration, BufferRegistration.SIZE);
    Memory.putLong(registration + BufferRegistration.RING_ADDR, address);
    Memory.putInt(registration + BufferRegistration.RING_ENTRIES, size);
    Memory.putShort(registration + BufferRegistration.BGID, group);
    return registration;
  }

  /** Adds the blocks that it cannot do without, unless it has them. */
  void stock() throws IOException {
    while (count < firstBlocks) add(memory.take(blockSize));
  }

  /** Adds what the pool can spare. */
  private void growTo(int wanted) {
    for (Block block;
        count < Math.min(wanted, blocks.length) && (block = memory.takePooled(blockSize)) != null; )
      add(block);
  }

  private void add(Block block) {
    blocks[count] = block;
    lend(count++);
  }

  /** Takes the bytes out of a filled block, and gives the kernel that block or a replacement. */
  ByteBuf claim(int id, int length) throws IOException {
    try {
      return Received.claim(memory, blocks, id, length);
    } finally {
      lend(id);
    }
  }

  void lend(int id) {
    long entry = entries + (long) (tail++ & (blocks.length - 1)) * BufferEntry.SIZE;
    Memory.putLong(entry + BufferEntry.ADDR, blocks[id].address());
    Memory.putInt(entry + BufferEntry.LEN, blockSize);
    Memory.putShort(entry + BufferEntry.BID, id);
    VarHandle.releaseFence();
    Memory.putShort(entries + BufferRingHeader.TAIL, tail);
  }

  void starve(UringLink link) {
    starved.add(link);
    ranDry = true;
  }

  /**
   * Lets as many starved links try again as there are blocks. Returns whether others still wait.
   */
  boolean feed() {
    if (ranDry) growTo(2 * count);
    ranDry = false;
    for (int i = 0; i < count && !starved.isEmpty(); i++) starved.remove().fed();
    return !starved.isEmpty();
  }

  private void close() {
    try {
      ring.register(UNREGISTER_PBUF_RING, describe(0, 0), 1);
    } catch (IOException failure) {
      new Log(UringDriver.class)
          .warn("Receive buffers are lost, since the kernel may still use them", failure);
      for (int id = 0; id < count; id++) blocks[id].neverReuse();
      return;
    }
    for (int id = 0; id < count; id++) memory.give(blocks[id]);
    memory.close();
  }
}
