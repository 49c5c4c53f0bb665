package io.eddy.util.internal;

import io.eddy.util.Recycler;

/** Leaves a recycled object to the collector. */
public final class DiscardingHandle<T> extends Recycler.EnhancedHandle<T> {
  private static final DiscardingHandle<?> INSTANCE = new DiscardingHandle<>();

  private DiscardingHandle() {}

  @SuppressWarnings("unchecked")
  public static <T> DiscardingHandle<T> instance() {
    return (DiscardingHandle<T>) INSTANCE;
  }

  @Override
  public void recycle(T object) {}

  @Override
  public void unguardedRecycle(Object object) {}
}
