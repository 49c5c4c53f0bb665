package io.eddy.util;

import io.eddy.util.internal.Counts;
import io.eddy.util.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A thread-safe count that calls {@link #deallocate} exactly once. The last user releases it. */
public abstract class AbstractReferenceCounted implements ReferenceCounted {
  private static final VarHandle COUNT = Handles.field(MethodHandles.lookup(), "count", int.class);

  private volatile int count = 1;

  public AbstractReferenceCounted() {}

  /** Frees what the object holds. It runs once, on the thread that makes the last release. */
  protected abstract void deallocate();

  @Override
  public int refCnt() {
    return count;
  }

  /** Sets the count whatever it was, as for an object that is used again. */
  protected void setRefCnt(int refCnt) {
    count = refCnt;
  }

  @Override
  public ReferenceCounted retain() {
    return add(1);
  }

  @Override
  public ReferenceCounted retain(int increment) {
    return add(increment);
  }

  private ReferenceCounted add(int increment) {
    int seen;
    do {
      seen = count;
    } while (!COUNT.compareAndSet(this, seen, Counts.afterRetain(seen, increment)));
    return this;
  }

  @Override
  public ReferenceCounted touch() {
    return touch(null);
  }

  @Override
  public boolean release() {
    return subtract(1);
  }

  @Override
  public boolean release(int decrement) {
    return subtract(decrement);
  }

  private boolean subtract(int decrement) {
    int seen;
    do {
      seen = count;
    } while (!COUNT.compareAndSet(this, seen, Counts.afterRelease(seen, decrement)));
    if (seen != decrement) return false;
    deallocate();
    return true;
  }
}
