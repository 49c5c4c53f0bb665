package io.eddy.buffer;

import io.eddy.internal.memory.Storage;
import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.ReferenceCounted;
import io.eddy.util.internal.Counts;
import io.eddy.util.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ReadOnlyBufferException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link ByteBuf} that says which bytes a buffer may touch, and for how long: a range
 * of some storage, and the reference count that keeps it.
 */
abstract class Window implements ReferenceCounted {
  /** As a length: all of the storage, however it grows. */
  static final int WHOLE = -1;

  private static final VarHandle COUNT = Handles.field(MethodHandles.lookup(), "count", int.class);

  final Storage storage;
  final int offset;
  final int length;
  final boolean readOnly;

  /** The counted buffer that this is a view of, if any. */
  final @Nullable Window parent;

  private final boolean ownsCount;
  private boolean ignoresCount;
  private int count = 1; // changed through COUNT

  enum Counting {
    /** Has its own count, and holds one of its parent's. */
    OWN,
    /** Uses its parent's count. */
    SHARED,
    /** Lives as long as its parent, and ignores retain and release. */
    NONE
  }

  Window(
      Storage storage,
      int offset,
      int length,
      boolean readOnly,
      @Nullable Window source,
      Counting counting) {
    this.storage = storage;
    this.offset = offset;
    this.length = length;
    this.readOnly = readOnly;
    this.parent = source == null ? null : source.counter();
    ignoresCount = counting == Counting.NONE || (source != null && source.ignoresCount);
    ownsCount = counting == Counting.OWN && !ignoresCount;
    if (parent != null && ownsCount) parent.addCount(1);
  }

  /** For the constructor of one of the bridge's heap buffers, whose memory needs no release. */
  final void stopCounting() {
    ignoresCount = true;
  }

  private Window counter() {
    return ownsCount || parent == null ? this : parent;
  }

  /** How many bytes the buffer has room for now, whether or not they have been written. */
  public final int capacity() {
    return length == WHOLE ? storage.capacity() : length;
  }

  /** The capacity that writing may grow the buffer to. A slice cannot grow. */
  public final int maxCapacity() {
    return length == WHOLE ? storage.maxCapacity() : length;
  }

  public final boolean isReadOnly() {
    return readOnly;
  }

  /** Whether the bytes are outside the Java heap. */
  public final boolean isDirect() {
    return storage.isDirect();
  }

  final void checkLive() {
    if (counter().count == 0) throw new IllegalReferenceCountException(0);
  }

  final void checkMutable() {
    checkLive();
    if (readOnly) throw new ReadOnlyBufferException();
  }

  /** Where in the storage to get this range. */
  int toGet(int index, int size) {
    checkLive();
    return offset + Objects.checkFromIndexSize(index, size, capacity());
  }

  /** Where in the storage to set this range. */
  final int toSet(int index, int size) {
    checkMutable();
    return offset + Objects.checkFromIndexSize(index, size, capacity());
  }

  @Override
  public int refCnt() {
    return (int) COUNT.getVolatile(counter());
  }

  final void addCount(int increment) {
    if (ignoresCount) return;
    Window counter = counter();
    int seen;
    do {
      seen = (int) COUNT.getVolatile(counter);
    } while (!COUNT.compareAndSet(counter, seen, Counts.afterRetain(seen, increment)));
  }

  @Override
  public boolean release() {
    return release(1);
  }

  @Override
  public boolean release(int decrement) {
    if (ignoresCount) return false;
    Window counter = counter();
    if (!counter.subtractCount(decrement)) return false;
    // A loop and not recursion: views of views can form a long chain.
    for (Window above = counter.parent; above != null; above = above.parent) {
      if (!above.subtractCount(1)) return true;
    }
    storage.free();
    return true;
  }

  private boolean subtractCount(int decrement) {
    int seen;
    do {
      seen = (int) COUNT.getVolatile(this);
    } while (!COUNT.compareAndSet(this, seen, Counts.afterRelease(seen, decrement)));
    return seen == decrement;
  }
}
