package io.eddy.internal.memory;

import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One direct allocation, cut into equal blocks as they are needed. The pool's lock guards it. */
final class Slab {
  final ByteBuffer memory;
  final int sizeClass;
  final int blockSize;

  /** Keeps each tracker reachable, without which it would never fire. */
  private final List<Block.Tracker> trackers = new ArrayList<>();

  private final ReferenceQueue<ByteBuffer> leaks;
  private @Nullable Block free;
  private int taken;

  Slab(ByteBuffer memory, int sizeClass, int blockSize, ReferenceQueue<ByteBuffer> leaks) {
    this.memory = memory;
    this.sizeClass = sizeClass;
    this.blockSize = blockSize;
    this.leaks = leaks;
  }

  Block take() {
    taken++;
    Block block = free;
    if (block == null) {
      block = new Block(this, trackers.size(), leaks);
      trackers.add(block.tracker);
    } else {
      free = block.next;
      block.next = null;
    }
    return block;
  }

  void give(Block block) {
    taken--;
    block.next = free;
    free = block;
  }

  /** A new block over the memory of one that leaked. */
  Block revive(int index) {
    var block = new Block(this, index, leaks);
    trackers.set(index, block.tracker);
    return block;
  }

  boolean isFull() {
    return taken == memory.capacity() / blockSize;
  }

  boolean isUnused() {
    return taken == 0;
  }

  /** Its blocks are about to become garbage, which must not look like a leak. */
  void retire() {
    for (Block.Tracker tracker : trackers) tracker.clear();
  }
}
