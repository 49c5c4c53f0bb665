package io.eddy.util.collection;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map whose keys can be given as {@code byte}. */
public interface ByteObjectMap<V> extends Map<Byte, V> {
  /** A key and its value, in the map. */
  interface PrimitiveEntry<V> {
    byte key();

    V value();

    void setValue(V value);
  }

  @Nullable V get(byte key);

  @Nullable V put(byte key, V value);

  @Nullable V remove(byte key);

  boolean containsKey(byte key);

  Iterable<PrimitiveEntry<V>> entries();
}
