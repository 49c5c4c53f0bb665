package io.eddy.util;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import org.jspecify.annotations.Nullable;

/**
 * Finds the value for a key without blocking, and may answer later. Several threads may call it at
 * once.
 */
@FunctionalInterface
public interface AsyncMapping<I extends @Nullable Object, O> {
  /** Returns the value's future, which is usually the promise that it was given. */
  Future<O> map(I input, Promise<O> promise);
}
