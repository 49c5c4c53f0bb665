package io.eddy.util.concurrent;

import io.eddy.util.internal.Log;
import io.eddy.util.internal.Throwables;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread-local variable that is told when its value is removed. Any thread may call it. A value
 * stays until {@link #remove}, or until its loop or {@link FastThreadLocalThread} ends.
 */
public class FastThreadLocal<V extends @Nullable Object> {
  private static final ThreadLocal<@Nullable IdentityHashMap<FastThreadLocal<?>, @Nullable Object>>
      VALUES = new ThreadLocal<>();

  public FastThreadLocal() {}

  /** Removes all of this thread's values, even if an {@link #onRemoval} throws. */
  public static void removeAll() {
    var values = VALUES.get();
    if (values == null) return;
    for (FastThreadLocal<?> variable : List.copyOf(values.keySet())) {
      try {
        variable.remove();
      } catch (Throwable failure) {
        new Log(FastThreadLocal.class)
            .warn(variable.getClass().getName() + ".onRemoval() failed", failure);
      }
    }
    VALUES.remove();
  }

  private static IdentityHashMap<FastThreadLocal<?>, @Nullable Object> values() {
    var values = VALUES.get();
    if (values == null) {
      values = new IdentityHashMap<>();
      VALUES.set(values);
    }
    return values;
  }

  /** This thread's value, which {@link #initialValue} supplies if there is none yet. */
  @SuppressWarnings("NullAway") // Null only if that was set, or is the initial value.
  public final V get() {
    V value = getIfExists();
    if (value != null || isSet()) return value;
    try {
      value = initialValue();
    } catch (Exception failure) {
      throw Throwables.sneak(failure);
    }
    set(value);
    return value;
  }

  /** This thread's value, or null if it has none. It never calls {@link #initialValue}. */
  @SuppressWarnings("unchecked") // Only set() stores under this key.
  public final @Nullable V getIfExists() {
    return (V) values().get(this);
  }

  /** A value that this replaces is not passed to {@link #onRemoval}. */
  public final void set(@Nullable V value) {
    values().put(this, value);
  }

  public final boolean isSet() {
    return values().containsKey(this);
  }

  /** Drops this thread's value, if it has one, and passes it to {@link #onRemoval}. */
  public final void remove() {
    if (!isSet()) return;
    V value = get();
    values().remove(this);
    try {
      onRemoval(value);
    } catch (Exception failure) {
      throw Throwables.sneak(failure);
    }
  }

  /** Makes a thread's first value, on that thread. By default it is null. */
  protected @Nullable V initialValue() throws Exception {
    return null;
  }

  /** Frees a value that has been removed, on the thread that had it. */
  protected void onRemoval(V value) throws Exception {}
}
