package io.eddy.util;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * An attribute map for a handful of keys, which costs one field until it is used. Any thread may
 * call it.
 */
public class DefaultAttributeMap implements AttributeMap {
  private static final VarHandle FIRST = Handles.field(MethodHandles.lookup(), "first", Cell.class);

  private volatile @Nullable Cell<?> first;

  public DefaultAttributeMap() {}

  @Override
  public <T> Attribute<T> attr(AttributeKey<T> key) {
    requireNonNull(key, "key");
    while (true) {
      Cell<?> seen = first;
      Cell<T> cell = find(seen, key);
      if (cell != null) return cell;
      cell = new Cell<>(key, seen);
      if (FIRST.compareAndSet(this, seen, cell)) return cell;
    }
  }

  @Override
  public <T> boolean hasAttr(AttributeKey<T> key) {
    return find(first, key) != null;
  }

  @SuppressWarnings("unchecked")
  private static <T> @Nullable Cell<T> find(@Nullable Cell<?> cell, AttributeKey<T> key) {
    while (cell != null && cell.key != key) cell = cell.next;
    return (Cell<T>) cell;
  }

  @SuppressWarnings("serial")
  private static final class Cell<T> extends AtomicReference<@Nullable T> implements Attribute<T> {
    final AttributeKey<T> key;
    final @Nullable Cell<?> next;

    Cell(AttributeKey<T> key, @Nullable Cell<?> next) {
      this.key = key;
      this.next = next;
    }

    @Override
    public AttributeKey<T> key() {
      return key;
    }

    @Override
    public @Nullable T setIfAbsent(T value) {
      return compareAndExchange(null, value);
    }
  }
}
