package io.eddy.buffer;

import io.eddy.internal.memory.FlatStorage;
import io.eddy.util.internal.Checks;

/**
 * Direct buffers come from the process's one pool, and large heap buffers reuse released arrays.
 * Any thread may call it, and the caller owns what it returns.
 */
public abstract class AbstractByteBufAllocator implements ByteBufAllocator {
  private static final int INITIAL_CAPACITY = 256;
  private static final int MAX_COMPONENTS = 16;
  private static final int DOUBLING_LIMIT = 64 << 20;

  private final boolean preferDirect;

  /** Prefers the heap. */
  protected AbstractByteBufAllocator() {
    this(false);
  }

  protected AbstractByteBufAllocator(boolean preferDirect) {
    this.preferDirect = preferDirect;
  }

  @Override
  public ByteBuf buffer() {
    return preferDirect ? directBuffer() : heapBuffer();
  }

  @Override
  public ByteBuf buffer(int initialCapacity) {
    return preferDirect ? directBuffer(initialCapacity) : heapBuffer(initialCapacity);
  }

  @Override
  public ByteBuf buffer(int initialCapacity, int maxCapacity) {
    return preferDirect
        ? directBuffer(initialCapacity, maxCapacity)
        : heapBuffer(initialCapacity, maxCapacity);
  }

  @Override
  public ByteBuf ioBuffer() {
    return directBuffer(INITIAL_CAPACITY);
  }

  @Override
  public ByteBuf ioBuffer(int initialCapacity) {
    return directBuffer(initialCapacity);
  }

  @Override
  public ByteBuf ioBuffer(int initialCapacity, int maxCapacity) {
    return directBuffer(initialCapacity, maxCapacity);
  }

  @Override
  public ByteBuf heapBuffer() {
    return heapBuffer(INITIAL_CAPACITY, Integer.MAX_VALUE);
  }

  @Override
  public ByteBuf heapBuffer(int initialCapacity) {
    return heapBuffer(initialCapacity, Integer.MAX_VALUE);
  }

  @Override
  public ByteBuf heapBuffer(int initialCapacity, int maxCapacity) {
    Checks.between(initialCapacity, 0, maxCapacity, "initialCapacity");
    return newHeapBuffer(initialCapacity, maxCapacity);
  }

  /** Makes each heap buffer, once its sizes have been checked. The caller owns it. */
  protected ByteBuf newHeapBuffer(int initialCapacity, int maxCapacity) {
    return new PlainByteBuf(this, FlatStorage.pooledHeap(initialCapacity, maxCapacity), 0);
  }

  @Override
  public ByteBuf directBuffer() {
    return directBuffer(INITIAL_CAPACITY, Integer.MAX_VALUE);
  }

  @Override
  public ByteBuf directBuffer(int initialCapacity) {
    return directBuffer(initialCapacity, Integer.MAX_VALUE);
  }

  @Override
  public ByteBuf directBuffer(int initialCapacity, int maxCapacity) {
    Checks.between(initialCapacity, 0, maxCapacity, "initialCapacity");
    return newDirectBuffer(initialCapacity, maxCapacity);
  }

  /** Makes each direct buffer, once its sizes have been checked. The caller owns it. */
  protected ByteBuf newDirectBuffer(int initialCapacity, int maxCapacity) {
    return new PlainByteBuf(this, FlatStorage.pooled(initialCapacity, maxCapacity), 0);
  }

  @Override
  public CompositeByteBuf compositeBuffer() {
    return preferDirect ? compositeDirectBuffer() : compositeHeapBuffer();
  }

  @Override
  public CompositeByteBuf compositeBuffer(int maxNumComponents) {
    return preferDirect
        ? compositeDirectBuffer(maxNumComponents)
        : compositeHeapBuffer(maxNumComponents);
  }

  @Override
  public CompositeByteBuf compositeHeapBuffer() {
    return compositeHeapBuffer(MAX_COMPONENTS);
  }

  @Override
  public CompositeByteBuf compositeHeapBuffer(int maxNumComponents) {
    return new CompositeByteBuf(this, false, maxNumComponents);
  }

  @Override
  public CompositeByteBuf compositeDirectBuffer() {
    return compositeDirectBuffer(MAX_COMPONENTS);
  }

  @Override
  public CompositeByteBuf compositeDirectBuffer(int maxNumComponents) {
    return new CompositeByteBuf(this, true, maxNumComponents);
  }

  @Override
  public boolean isDirectBufferPooled() {
    return true;
  }

  /** Grows by a factor at every size, so that filling a buffer takes linear time. */
  @Override
  public int calculateNewCapacity(int minNewCapacity, int maxCapacity) {
    int needed = Checks.between(minNewCapacity, 0, maxCapacity, "minNewCapacity");
    long roomy =
        needed <= DOUBLING_LIMIT
            ? Integer.highestOneBit(Math.max(needed, 64) * 2 - 1)
            : Math.min(needed + needed / 4L, Integer.MAX_VALUE - 8); // the largest array
    return Math.clamp(roomy, needed, maxCapacity);
  }
}
