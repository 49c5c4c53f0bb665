package io.eddy.util.collection;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link HashMap} whose keys can be given as {@code byte}. One thread at a time may use it. */
public class ByteObjectHashMap<V> extends HashMap<Byte, V> implements ByteObjectMap<V> {
  private static final long serialVersionUID = 1;

  public ByteObjectHashMap() {}

  public ByteObjectHashMap(int capacity) {
    super(capacity);
  }

  public ByteObjectHashMap(int capacity, float loadFactor) {
    super(capacity, loadFactor);
  }

  @Override
  public @Nullable V get(byte key) {
    return super.get(key);
  }

  @Override
  public @Nullable V put(byte key, V value) {
    return super.put(key, value);
  }

  @Override
  public @Nullable V put(Byte key, V value) {
    return put(key.byteValue(), value);
  }

  @Override
  public @Nullable V remove(byte key) {
    return super.remove(key);
  }

  @Override
  public boolean containsKey(byte key) {
    return super.containsKey(key);
  }

  @Override
  public Iterable<PrimitiveEntry<V>> entries() {
    return () -> entrySet().stream().<PrimitiveEntry<V>>map(View::new).iterator();
  }

  private record View<V>(Map.Entry<Byte, V> entry) implements PrimitiveEntry<V> {
    @Override
    public byte key() {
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
