package io.eddy.internal.memory;

import static java.util.Objects.requireNonNull;

import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.internal.Handles;
import io.eddy.util.internal.Reader;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Contiguous bytes: a pooled block, an array or a caller's {@code ByteBuffer}.
 *
 * <p>Queues <em>pin</em> what they have yet to send, through {@link Pins}. A pinned block stays out
 * of the pool whatever is done to the buffer. The pins of the first budget to ask are counted here.
 */
public sealed class FlatStorage extends Storage implements Pin permits WatchedStorage {
  private enum Origin {
    /** The pool, or the heap if that was full. */
    POOL,
    /** An array of this buffer's own. */
    HEAP,
    /** The same, from and for {@link SpareArrays}. */
    POOLED_HEAP,
    /** A caller's memory, which other buffers may wrap too. */
    WRAPPED
  }

  private static final VarHandle HOLDERS =
      Handles.field(MethodHandles.lookup(), "holders", long.class);
  private static final VarHandle COUNTED_BY =
      Handles.field(MethodHandles.lookup(), "countedBy", Pins.class);
  private static final long OWNER = 1;
  private static final long PIN = 2;
  private static final long OTHER_BUDGET = 1L << 40;
  private static final long PINS = OTHER_BUDGET - PIN;

  private final Origin origin;
  private @Nullable ByteBuffer bytes; // null once freed

  /** The pooled memory, if any, linked to blocks that were outgrown while pinned. */
  private @Nullable Block block;

  /**
   * Three counts in one word, from high bits to low: other budgets that hold it, pins, and the
   * owner.
   */
  @SuppressWarnings("UnusedVariable") // used through HOLDERS
  private long holders = OWNER;

  /** Set once. */
  private @Nullable Pins countedBy;

  /**
   * The first pin writes it and the last unpin reads it. The atomic updates of {@link #holders}
   * order the two.
   */
  private int charged;

  private FlatStorage(
      Origin origin, ByteBuffer bytes, @Nullable Block block, int capacity, int maxCapacity) {
    super(capacity, maxCapacity);
    this.origin = origin;
    this.bytes = bytes;
    this.block = block;
  }

  /** Stands in for a block of the pool. */
  FlatStorage(int capacity, int maxCapacity) {
    this(Origin.POOL, ByteBuffer.allocate(capacity), null, capacity, maxCapacity);
  }

  /** Takes all of a new big-endian heap buffer. */
  public static FlatStorage over(ByteBuffer bytes, int maxCapacity) {
    return new FlatStorage(Origin.HEAP, bytes, null, bytes.capacity(), maxCapacity);
  }

  /** A zeroed array, which may be longer, and which may serve another buffer afterwards. */
  public static FlatStorage pooledHeap(int capacity, int maxCapacity) {
    ByteBuffer bytes = SpareArrays.take(capacity);
    return new FlatStorage(Origin.POOLED_HEAP, bytes, null, capacity, maxCapacity);
  }

  /** Shares all of a big-endian buffer whose position and limit nobody will move. */
  public static FlatStorage wrapping(ByteBuffer bytes) {
    return new FlatStorage(Origin.WRAPPED, bytes, null, bytes.capacity(), bytes.capacity());
  }

  /** Takes a block whose first {@code length} bytes the caller has filled. */
  public static FlatStorage over(Block block, int length) {
    return new FlatStorage(Origin.POOL, block.bytes(), block, length, Integer.MAX_VALUE);
  }

  /** Zeroed memory from the pool, or from the heap if the pool has none. */
  public static FlatStorage pooled(int capacity, int maxCapacity) {
    FlatStorage storage = unwiped(capacity, maxCapacity);
    if (storage.block != null) storage.wipe(0, capacity);
    return storage;
  }

  /** Like {@link #pooled}, for a caller that fills every byte. */
  public static FlatStorage unwiped(int capacity, int maxCapacity) {
    Block block = BlockPool.take(capacity);
    if (block == null) return WatchedStorage.orPlain(capacity, maxCapacity);
    return new FlatStorage(Origin.POOL, block.bytes(), block, capacity, maxCapacity);
  }

  public boolean isFreed() {
    return bytes == null;
  }

  /** For absolute access only. */
  public ByteBuffer bytes() {
    ByteBuffer live = bytes;
    if (live == null) throw new IllegalReferenceCountException(0);
    return live;
  }

  /** The pooled block behind {@link #bytes}, if they have one. */
  public @Nullable Block block() {
    return block != null && block.bytes() == bytes ? block : null;
  }

  /** The memory that this keeps from other use: all of an array, however little of it shows. */
  @SuppressWarnings("ByteBufferBackingArray")
  public int footprint() {
    ByteBuffer live = bytes();
    return origin == Origin.WRAPPED && live.hasArray() ? live.array().length : live.capacity();
  }

  /** Whether the program asked for heap memory, and so may refill it once a write has taken it. */
  public boolean isProgramsArray() {
    return origin != Origin.POOL && !bytes().isDirect();
  }

  public boolean isMapped() {
    return origin == Origin.WRAPPED && isDirect() && MemorySegment.ofBuffer(bytes()).isMapped();
  }

  public boolean isWrapped() {
    return origin == Origin.WRAPPED;
  }

  /** Fails if the pins that are counted here are another budget's. */
  boolean tryPin(Pins pins, LongConsumer payer) {
    if (countedBy != pins) {
      Object first = COUNTED_BY.compareAndExchange(this, null, pins);
      if (first != null && first != pins) return false;
    }
    int footprint = footprint();
    if ((hold(PIN) & PINS) == 0) {
      charged = footprint;
      payer.accept(footprint);
    }
    return true;
  }

  @Override
  public long size() {
    return charged;
  }

  @Override
  public void unpin() {
    while (true) {
      long seen = (long) HOLDERS.getVolatile(this);
      int refund = (seen & PINS) == PIN ? charged : 0;
      if (HOLDERS.compareAndSet(this, seen, seen - PIN)) {
        if (seen == PIN) returnBlocks();
        if (refund > 0) requireNonNull(countedBy).budget.accept(-refund);
        return;
      }
    }
  }

  /**
   * Keeps the memory for a budget that counts its own pins, until {@link #releaseForOtherBudget}.
   */
  FlatStorage holdForOtherBudget() {
    hold(OTHER_BUDGET);
    return this;
  }

  void releaseForOtherBudget() {
    if ((long) HOLDERS.getAndAdd(this, -OTHER_BUDGET) == OTHER_BUDGET) returnBlocks();
  }

  /** Adds a holder, and returns those that there were. */
  private long hold(long holder) {
    while (true) {
      long seen = (long) HOLDERS.getVolatile(this);
      if ((seen & OWNER) == 0) throw new IllegalReferenceCountException(0);
      if (HOLDERS.compareAndSet(this, seen, seen + holder)) return seen;
    }
  }

  @Override
  public void free() {
    if (origin == Origin.POOLED_HEAP) returnArray(bytes());
    bytes = null;
    // Only a holder of the buffer can pin, so with no pin now there can be none later.
    if (!isPinned() || (long) HOLDERS.getAndAdd(this, -OWNER) == OWNER) returnBlocks();
  }

  private boolean isPinned() {
    return (long) HOLDERS.getVolatile(this) != OWNER;
  }

  /** One that a queue still pins is left to the collector. */
  private void returnArray(ByteBuffer whole) {
    if (!isPinned()) SpareArrays.give(whole);
  }

  private void returnBlocks() {
    Block list = block;
    block = null;
    while (list != null) {
      Block next = list.next;
      list.next = null;
      BlockPool.give(list);
      list = next;
    }
  }

  @Override
  public void resize(int newCapacity) {
    ByteBuffer old = bytes();
    int zeroedFrom = newCapacity;
    if (newCapacity > old.capacity() && origin == Origin.POOLED_HEAP) {
      bytes = SpareArrays.take(newCapacity).put(0, old, 0, capacity);
      returnArray(old);
      zeroedFrom = capacity;
    } else if (newCapacity > old.capacity()) {
      Block bigger = old.isDirect() ? BlockPool.take(withRoomToGrow(newCapacity, old)) : null;
      ByteBuffer moved = bigger == null ? ByteBuffer.allocate(newCapacity) : bigger.bytes();
      bytes = moved.put(0, old, 0, capacity);
      if (!isPinned()) returnBlocks();
      if (bigger == null) {
        zeroedFrom = capacity;
      } else {
        bigger.next = block;
        block = bigger;
      }
    }
    wipe(capacity, zeroedFrom);
    capacity = newCapacity;
  }

  /**
   * Large blocks have little spare room, so growing in small steps would copy everything each time.
   */
  private int withRoomToGrow(int wanted, ByteBuffer old) {
    return Math.clamp(old.capacity() * 5L / 4, wanted, Math.max(wanted, maxCapacity()));
  }

  @Override
  public void touch(@Nullable Object hint) {
    Block held = block;
    if (held == null) return;
    if (hint instanceof Reader reader) held.tracker.readBy(reader.handlerName());
    else if (BlockPool.isTracing())
      held.tracker.trace = new Throwable("Last touched here: " + hint);
  }

  @Override
  public boolean isDirect() {
    return bytes != null && bytes.isDirect();
  }

  @Override
  public boolean hasArray() {
    return bytes != null && bytes.hasArray();
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray")
  public byte[] array() {
    if (!hasArray()) throw noArray();
    return bytes().array();
  }

  @Override
  public int arrayOffset() {
    if (!hasArray()) throw noArray();
    return bytes().arrayOffset();
  }

  @Override
  public byte getByte(int index) {
    return bytes().get(index);
  }

  @Override
  public short getShort(int index) {
    return bytes().getShort(index);
  }

  @Override
  public int getInt(int index) {
    return bytes().getInt(index);
  }

  @Override
  public long getLong(int index) {
    return bytes().getLong(index);
  }

  @Override
  public void setByte(int index, byte value) {
    bytes().put(index, value);
  }

  @Override
  public void setShort(int index, short value) {
    bytes().putShort(index, value);
  }

  @Override
  public void setInt(int index, int value) {
    bytes().putInt(index, value);
  }

  @Override
  public void setLong(int index, long value) {
    bytes().putLong(index, value);
  }

  @Override
  public void get(int index, byte[] target, int targetIndex, int length) {
    bytes().get(index, target, targetIndex, length);
  }

  @Override
  public void get(int index, ByteBuffer target, int targetIndex, int length) {
    target.put(targetIndex, bytes(), index, length);
  }

  @Override
  public void get(int index, Storage target, int targetIndex, int length) {
    target.set(targetIndex, bytes(), index, length);
  }

  @Override
  public void set(int index, byte[] source, int sourceIndex, int length) {
    bytes().put(index, source, sourceIndex, length);
  }

  @Override
  public void set(int index, ByteBuffer source, int sourceIndex, int length) {
    bytes().put(index, source, sourceIndex, length);
  }

  @Override
  public void visit(int index, int length, PieceVisitor visitor) {
    visitor.visit(this, index, length);
  }

  @Override
  public ByteBuffer[] export(int index, int length) {
    if (block != null) block.tracker.exported = true;
    return new ByteBuffer[] {bytes().slice(index, length)};
  }
}
