package io.eddy.util.collection;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link HashMap} whose keys can be given as {@code long}. One thread at a time may use it. */
public class LongObjectHashMap<V> extends HashMap<Long, V> implements LongObjectMap<V> {
  private static final long serialVersionUID = 1;

  public LongObjectHashMap() {}

  public LongObjectHashMap(int capacity) {
    super(capacity);
  }

  public LongObjectHashMap(int capacity, float loadFactor) {
    super(capacity, loadFactor);
  }

  @Override
  public @Nullable V get(long key) {
    return super.get(key);
  }

  @Override
  public @Nullable V put(long key, V value) {
    return super.put(key, value);
  }

  @Override
  public @Nullable V put(Long key, V value) {
    return put(key.longValue(), value);
  }

  @Override
  public @Nullable V remove(long key) {
    return super.remove(key);
  }

  @Override
  public boolean containsKey(long key) {
    return super.containsKey(key);
  }

  @Override
  public Iterable<PrimitiveEntry<V>> entries() {
    return () -> entrySet().stream().<PrimitiveEntry<V>>map(View::new).iterator();
  }

  private record View<V>(Map.Entry<Long, V> entry) implements PrimitiveEntry<V> {
    @Override
    public long key() {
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
