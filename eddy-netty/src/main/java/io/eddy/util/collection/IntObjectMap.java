package io.eddy.util.collection;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map whose keys can be given as {@code int}. */
public interface IntObjectMap<V> extends Map<Integer, V> {
  /** A key and its value, in the map. */
  interface PrimitiveEntry<V> {
    int key();

    V value();

    void setValue(V value);
  }

  @Nullable V get(int key);

  @Nullable V put(int key, V value);

  @Nullable V remove(int key);

  boolean containsKey(int key);

  Iterable<PrimitiveEntry<V>> entries();
}
