package io.eddy.internal.memory;

import java.lang.foreign.MemorySegment;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A piece of the pool's direct memory, or of a driver's {@link WorkingMemory reserve}. */
public final class Block {
  private final ByteBuffer bytes;
  final Tracker tracker;
  final int sizeClass;
  private final int size;

  /** Links the list that holds the block, if any. */
  @Nullable Block next;

  /** Zero until a native driver asks, so the others never load the foreign API. */
  private volatile long address;

  Block(Slab slab, int index, ReferenceQueue<ByteBuffer> leaks) {
    sizeClass = slab.sizeClass;
    size = slab.blockSize;
    bytes = slab.memory.slice(index * slab.blockSize, slab.blockSize);
    tracker = new Tracker(bytes, leaks, slab, index);
  }

  static Block unpooled(ByteBuffer memory) {
    return new Slab(memory, SizeClasses.UNPOOLED, memory.capacity(), new ReferenceQueue<>()).take();
  }

  /** Only a pooled block may become a buffer, or be given to the pool. */
  public boolean isPooled() {
    return sizeClass != SizeClasses.UNPOOLED;
  }

  /** For absolute access only: its position and limit are shared between threads. */
  public ByteBuffer bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Keeps the memory out of the pool even after the block is dropped. */
  public void neverReuse() {
    tracker.exported = true;
  }

  public long address() {
    long known = address;
    if (known == 0) address = known = MemorySegment.ofBuffer(bytes).address();
    return known;
  }

  /**
   * Fires if a block in use is dropped. It watches the block's {@code ByteBuffer} because the JDK
   * keeps that reachable for the length of every access.
   */
  static final class Tracker extends PhantomReference<ByteBuffer> {
    final Slab slab;
    final int index;

    /** A view was handed out, which could outlive a leak. */
    volatile boolean exported;

    /** Where the block was taken and last touched, if leaks are being traced. */
    volatile @Nullable Throwable trace;

    /** The last handler that was given any of its bytes. */
    @Nullable String reader;

    Tracker(ByteBuffer bytes, ReferenceQueue<ByteBuffer> leaks, Slab slab, int index) {
      super(bytes, leaks);
      this.slab = slab;
      this.index = index;
    }

    /** Compares first, since storing into an old object costs a fence. */
    void readBy(String handler) {
      if (reader != handler) reader = handler;
    }

    /** Reads each volatile field first, since that is much cheaper than writing it. */
    void forgetHolder() {
      if (exported) exported = false;
      if (trace != null) trace = null;
      reader = null;
    }
  }
}
