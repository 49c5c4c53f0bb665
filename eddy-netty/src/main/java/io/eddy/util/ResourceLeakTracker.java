package io.eddy.util;

import org.jspecify.annotations.Nullable;

/** Follows one object for a {@link ResourceLeakDetector}. Any thread may call it. */
public interface ResourceLeakTracker<T> {
  /** Notes where the object was last seen. */
  void record();

  void record(@Nullable Object hint);

  /** The object has been released. Returns whether this is the first call. */
  boolean close(T tracked);
}
