package io.eddy.util.collection;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link HashMap} whose keys can be given as {@code short}. One thread at a time may use it. */
public class ShortObjectHashMap<V> extends HashMap<Short, V> implements ShortObjectMap<V> {
  private static final long serialVersionUID = 1;

  public ShortObjectHashMap() {}

  public ShortObjectHashMap(int capacity) {
    super(capacity);
  }

  public ShortObjectHashMap(int capacity, float loadFactor) {
    super(capacity, loadFactor);
  }

  @Override
  public @Nullable V get(short key) {
    return super.get(key);
  }

  @Override
  public @Nullable V put(short key, V value) {
    return super.put(key, value);
  }

  @Override
  public @Nullable V put(Short key, V value) {
    return put(key.shortValue(), value);
  }

  @Override
  public @Nullable V remove(short key) {
    return super.remove(key);
  }

  @Override
  public boolean containsKey(short key) {
    return super.containsKey(key);
  }

  @Override
  public Iterable<PrimitiveEntry<V>> entries() {
    return () -> entrySet().stream().<PrimitiveEntry<V>>map(View::new).iterator();
  }

  private record View<V>(Map.Entry<Short, V> entry) implements PrimitiveEntry<V> {
    @Override
    public short key() {
      return entry.getKey();
    }

    @Override
    public V value() {
      return entry.getValue();
    }

    @Override
    public void setValue(V value) {
      entry.setValue(value);
    }
  }
}
