package io.eddy.util;

import org.jspecify.annotations.Nullable;

/** Finds the value for a key. Several threads may call it at once. */
@FunctionalInterface
public interface Mapping<I extends @Nullable Object, O> {
  /** Returns the key's value. It may be called on an event loop, so it should not block. */
  @Nullable O map(I input);
}
