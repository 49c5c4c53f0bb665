package io.eddy.util;

import org.jspecify.annotations.Nullable;

/** One value of an {@link AttributeMap}, which any thread may read and change. */
public interface Attribute<T> {
  AttributeKey<T> key();

  /** The value, or null if none has been set. */
  @Nullable T get();

  /** Replaces the value. The old one is not released. */
  void set(@Nullable T value);

  /** Replaces the value atomically, and returns the old one. */
  @Nullable T getAndSet(@Nullable T value);

  /** Sets the value if it is null, atomically. Returns the earlier value, so null means success. */
  @Nullable T setIfAbsent(T value);

  /** Sets the value if it is now the very object {@code expected}, and returns whether it was. */
  boolean compareAndSet(@Nullable T expected, @Nullable T value);
}
