package io.eddy.internal.memory;

import static java.util.Objects.requireNonNull;

import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.internal.Handles;
import io.eddy.util.internal.Reader;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Contiguous bytes: a pooled block, an array or a caller's {@code ByteBuffer}.
 *
 * <p>Write queues <em>pin</em> what they have yet to send. A pinned block stays out of the pool
 * whatever is done to the buffer, and its memory is charged once however many queues hold it.
 */
public final class FlatStorage extends Storage {
  /** The budget that pinned memory is charged to. */
  public interface Payer {
    /** A refund is negative. Any thread may call it. */
    void charge(long bytes);
  }

  private static final VarHandle HOLDERS =
      Handles.field(MethodHandles.lookup(), "holders", long.class);
  private static final long OWNER = 1;
  private static final long PIN = 2;
  private static final int CHARGE_SHIFT = 32;
  private static final long PINS = (1L << CHARGE_SHIFT) - PIN;

  private @Nullable ByteBuffer bytes; // null once freed

  /** The pooled memory, if any, linked to blocks that were outgrown while pinned. */
  private @Nullable Block block;

  /** From high bits to low: the bytes charged by the first pin, the pins, the owner. */
  @SuppressWarnings("UnusedVariable") // used through HOLDERS
  private long holders = OWNER;

  /** The first pin writes it and the last reads it, so the changes of holders order the two. */
  private @Nullable Payer payer;

  private FlatStorage(ByteBuffer bytes, @Nullable Block block, int capacity, int maxCapacity) {
    super(capacity, maxCapacity);
    this.bytes = bytes;
    this.block = block;
  }

  /** Shares all of a big-endian buffer whose position and limit nobody will move. */
  public static FlatStorage over(ByteBuffer bytes, int maxCapacity) {
    return new FlatStorage(bytes, null, bytes.capacity(), maxCapacity);
  }

  /** Takes a block whose first {@code length} bytes the caller has filled. */
  public static FlatStorage over(Block block, int length) {
    return new FlatStorage(block.bytes(), block, length, Integer.MAX_VALUE);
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
    ByteBuffer bytes = block == null ? ByteBuffer.allocate(capacity) : block.bytes();
    return new FlatStorage(bytes, block, capacity, maxCapacity);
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

  /** The memory that this keeps from other use. */
  public int footprint() {
    return bytes().capacity();
  }

  /** Returns the bytes that queues now hold and did not before, to be charged to {@code own}. */
  public int pin(Payer own) {
    long footprint = footprint();
    while (true) {
      long seen = (long) HOLDERS.getVolatile(this);
      if ((seen & OWNER) == 0) throw new IllegalReferenceCountException(0);
      long charge = (seen & PINS) == 0 ? footprint : 0;
      if (HOLDERS.compareAndSet(this, seen, seen + PIN + (charge << CHARGE_SHIFT))) {
        if (charge > 0) payer = own;
        return (int) charge;
      }
    }
  }

  /** Returns the bytes to refund to {@code own}. If another paid, this refunds it instead. */
  public int unpin(Payer own) {
    while (true) {
      long seen = (long) HOLDERS.getVolatile(this);
      long refund = (seen & PINS) == PIN ? seen >>> CHARGE_SHIFT : 0;
      long next = seen - PIN - (refund << CHARGE_SHIFT);
      Payer paid = refund == 0 ? own : requireNonNull(payer);
      if (HOLDERS.compareAndSet(this, seen, next)) {
        if (next == 0) returnBlocks();
        if (paid == own) return (int) refund;
        paid.charge(-refund);
        return 0;
      }
    }
  }

  @Override
  public void free() {
    bytes = null;
    // Only a holder of the buffer can pin, so with no pin now there can be none later.
    if (!isPinned() || (long) HOLDERS.getAndAdd(this, -OWNER) == OWNER) returnBlocks();
  }

  private boolean isPinned() {
    return (long) HOLDERS.getVolatile(this) != OWNER;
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
    if (newCapacity > old.capacity()) {
      Block bigger = old.isDirect() ? BlockPool.take(newCapacity) : null;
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

  public boolean hasArray() {
    return bytes != null && bytes.hasArray();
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
