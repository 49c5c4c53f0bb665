package io.eddy.util.collection;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map whose keys can be given as {@code short}. */
public interface ShortObjectMap<V> extends Map<Short, V> {
  /** A key and its value, in the map. */
  interface PrimitiveEntry<V> {
    short key();

    V value();

    void setValue(V value);
  }

  @Nullable V get(short key);

  @Nullable V put(short key, V value);

  @Nullable V remove(short key);

  boolean containsKey(short key);

  Iterable<PrimitiveEntry<V>> entries();
}
