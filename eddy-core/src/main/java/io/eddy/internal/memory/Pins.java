package io.eddy.internal.memory;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one budget's queues keep alive, counted once however many of them hold it. The
 * first pin tells its caller how much to charge, and the last unpin refunds the budget. Any thread
 * may call it.
 */
public final class Pins {
  /** Wrapped memory up to this size is counted for each wrapper, which spares a look-up. */
  private static final int SMALL = 1024;

  /** A mapped file is in neither the heap nor direct memory. */
  private static final Pin MAPPING =
      new Pin() {
        @Override
        public long size() {
          return 0;
        }

        @Override
        public void unpin() {}
      };

  final LongConsumer budget;

  /** What a storage cannot count by itself: wrapped memory, copies, and another budget's blocks. */
  private final Map<Object, Shared> shared = new ConcurrentHashMap<>();

  /** The budget takes refunds as negative charges. */
  public Pins(LongConsumer budget) {
    this.budget = budget;
  }

  /** Keeps the memory out of the pool, whatever is done to its buffer. */
  @SuppressWarnings("ByteBufferBackingArray") // The array is only a key.
  public Pin pin(FlatStorage storage, LongConsumer payer) {
    ByteBuffer bytes = storage.bytes();
    if (storage.isMapped()) return MAPPING;
    if (storage.isWrapped() && bytes.isDirect()) {
      String range = MemorySegment.ofBuffer(bytes).address() + "+" + bytes.capacity();
      return share(range, payer, () -> new Shared(range, bytes.capacity(), null));
    }
    if (storage.isWrapped() && storage.footprint() > SMALL && bytes.hasArray())
      return share(
          bytes.array(), payer, () -> new Shared(bytes.array(), storage.footprint(), null));
    if (storage.tryPin(this, payer)) return storage;
    return share(
        storage,
        payer,
        () -> new Shared(storage, storage.footprint(), storage.holdForOtherBudget()));
  }

  private Shared share(Object key, LongConsumer payer, Supplier<Shared> first) {
    long[] cost = {0};
    // Atomic, so that loops which get one broadcast at the same moment share it too.
    Shared joined =
        shared.compute(
            key,
            (_, known) -> {
              if (known != null && known.join()) return known;
              Shared fresh = first.get();
              cost[0] = fresh.size;
              return fresh;
            });
    payer.accept(cost[0]);
    return requireNonNull(joined);
  }

  /**
   * Copies a range to the pool. If the same range is queued already and its bytes are unchanged,
   * that copy serves, so a broadcast makes one.
   */
  @SuppressWarnings("ByteBufferBackingArray")
  public Copy copy(FlatStorage source, int index, int length, LongConsumer payer) {
    ByteBuffer range = source.bytes().slice(index, length);
    // The key is a hash, so that the table does not keep the array alive. A match is confirmed by
    // comparing the bytes.
    int identity = System.identityHashCode(range.hasArray() ? range.array() : source);
    int offset = range.hasArray() ? range.arrayOffset() : index;
    Long key = (long) identity << 32 | Integer.toUnsignedLong(31 * offset + length);
    var copy = (Copy) share(key, payer, () -> new Copy(key, range));
    if (copy.isOf(range)) return copy;
    copy.unpin();
    copy = new Copy(key, range);
    shared.put(key, copy);
    payer.accept(copy.size);
    return copy;
  }

  /** Memory that is counted in the table. */
  public class Shared implements Pin {
    final long size;
    private final Object key;
    private final @Nullable FlatStorage kept;
    private final AtomicInteger pins = new AtomicInteger(1);

    Shared(Object key, long size, @Nullable FlatStorage kept) {
      this.key = key;
      this.size = size;
      this.kept = kept;
    }

    /** Fails if the last pin has just ended. */
    final boolean join() {
      return pins.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public final long size() {
      return size;
    }

    @Override
    public final void unpin() {
      if (pins.decrementAndGet() > 0) return;
      shared.remove(key, this);
      budget.accept(-size);
      free();
    }

    void free() {
      if (kept != null) kept.releaseForOtherBudget();
    }
  }

  /** Bytes that nobody changes, and that are freed by the last unpin. */
  public final class Copy extends Shared {
    public final FlatStorage storage;

    /**
     * The range that it was made from, kept for its maker's one check, which then needs no
     * comparison.
     */
    private @Nullable ByteBuffer source;

    private Copy(Object key, ByteBuffer range) {
      this(key, FlatStorage.unwiped(range.remaining(), range.remaining()));
      storage.set(0, range, 0, range.remaining());
      source = range;
    }

    private Copy(Object key, FlatStorage storage) {
      super(key, storage.footprint(), null);
      this.storage = storage;
    }

    private boolean isOf(ByteBuffer range) {
      if (source != range) return storage.bytes().slice(0, storage.capacity()).equals(range);
      source = null;
      return true;
    }

    @Override
    void free() {
      storage.free();
    }
  }
}
