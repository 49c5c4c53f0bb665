package io.eddy.util.collection;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link HashMap} whose keys can be given as {@code int}. One thread at a time may use it. */
public class IntObjectHashMap<V> extends HashMap<Integer, V> implements IntObjectMap<V> {
  private static final long serialVersionUID = 1;

  public IntObjectHashMap() {}

  public IntObjectHashMap(int capacity) {
    super(capacity);
  }

  public IntObjectHashMap(int capacity, float loadFactor) {
    super(capacity, loadFactor);
  }

  @Override
  public @Nullable V get(int key) {
    return super.get(key);
  }

  @Override
  public @Nullable V put(int key, V value) {
    return super.put(key, value);
  }

  @Override
  public @Nullable V put(Integer key, V value) {
    return put(key.intValue(), value);
  }

  @Override
  public @Nullable V remove(int key) {
    return super.remove(key);
  }

  @Override
  public boolean containsKey(int key) {
    return super.containsKey(key);
  }

  @Override
  public Iterable<PrimitiveEntry<V>> entries() {
    return () -> entrySet().stream().<PrimitiveEntry<V>>map(View::new).iterator();
  }

  private record View<V>(Map.Entry<Integer, V> entry) implements PrimitiveEntry<V> {
    @Override
    public int key() {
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
