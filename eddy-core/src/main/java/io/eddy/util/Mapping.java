package io.eddy.util;

import org.jspecify.annotations.Nullable;

/** Finds the value for a key. Several threads may call it at once. */
@FunctionalInterface
public interface Mapping<I extends @Nullable Object, O> {
  @Nullable O map(I input);
}
