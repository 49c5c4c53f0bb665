package io.eddy.util;

import io.eddy.util.internal.DiscardingHandle;
import io.eddy.util.internal.ObjectPool;

/**
 * Makes a new object each time, so the sizes given to it make no difference. Any thread may call
 * it.
 */
public abstract class Recycler<T> {
  /** Takes back an object that its user is done with. */
  @SuppressWarnings("SameNameButDifferent")
  public interface Handle<T> extends ObjectPool.Handle<T> {}

  /** What every handle is. */
  public abstract static class EnhancedHandle<T> implements Handle<T> {
    protected EnhancedHandle() {}

    public abstract void unguardedRecycle(Object object);
  }

  protected Recycler() {}

  protected Recycler(boolean unguarded) {}

  protected Recycler(int capacity) {}

  protected Recycler(int capacity, boolean unguarded) {}

  protected Recycler(int capacity, int sharedFactor) {}

  protected Recycler(int capacity, int ratio, int chunkSize) {}

  protected Recycler(int capacity, int sharedFactor, int ratio, int delayedQueues) {}

  protected abstract T newObject(Handle<T> handle);

  public final T get() {
    return newObject(DiscardingHandle.instance());
  }

  /** False: the object is not kept. */
  public final boolean recycle(T object, Handle<T> handle) {
    return false;
  }
}
