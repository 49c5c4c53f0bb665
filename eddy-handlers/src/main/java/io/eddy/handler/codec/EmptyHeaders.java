package io.eddy.handler.codec;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@link Headers} that have no field. Adding or setting one throws {@link
 * UnsupportedOperationException}. Any thread may call it, and it owns no buffer.
 */
public class EmptyHeaders<K, V, T extends Headers<K, V, T>> extends ConvertingHeaders<K, V, T> {
  @SuppressWarnings("unchecked") // No converted value is ever kept or returned.
  public EmptyHeaders() {
    super((ValueConverter<V>) CharSequenceValueConverter.INSTANCE);
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("Empty headers are read-only");
  }

  @Override
  public @Nullable V get(K name) {
    return null;
  }

  @Override
  public List<V> getAll(K name) {
    return Collections.emptyList();
  }

  @Override
  public boolean contains(K name) {
    return false;
  }

  @Override
  public boolean contains(K name, V value) {
    return false;
  }

  @Override
  public int size() {
    return 0;
  }

  @Override
  public boolean isEmpty() {
    return true;
  }

  @Override
  public Set<K> names() {
    return Collections.emptySet();
  }

  @Override
  public Iterator<Map.Entry<K, V>> iterator() {
    return Collections.emptyIterator();
  }

  @Override
  public T add(K name, V value) {
    throw readOnly();
  }

  @Override
  public T add(K name, Iterable<? extends V> values) {
    throw readOnly();
  }

  @Override
  public T add(Headers<? extends K, ? extends V, ?> others) {
    throw readOnly();
  }

  @Override
  public T set(K name, V value) {
    throw readOnly();
  }

  @Override
  public T set(K name, Iterable<? extends V> values) {
    throw readOnly();
  }

  @Override
  public T set(Headers<? extends K, ? extends V, ?> others) {
    throw readOnly();
  }

  @Override
  public T setAll(Headers<? extends K, ? extends V, ?> others) {
    throw readOnly();
  }

  @Override
  public boolean remove(K name) {
    return false;
  }

  @Override
  @SuppressWarnings("unchecked") // T is the subclass.
  public T clear() {
    return (T) this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Headers<?, ?, ?> headers && headers.isEmpty();
  }

  @Override
  public int hashCode() {
    return 0; // As that of empty DefaultHeaders.
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + "[]";
  }

  public Iterator<V> valueIterator(K name) {
    return Collections.emptyIterator();
  }
}
