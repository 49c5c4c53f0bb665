package io.eddy.util.collection;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map whose keys can be given as {@code long}. */
public interface LongObjectMap<V> extends Map<Long, V> {
  /** A key and its value, in the map. */
  interface PrimitiveEntry<V> {
    long key();

    V value();

    void setValue(V value);
  }

  @Nullable V get(long key);

  @Nullable V put(long key, V value);

  @Nullable V remove(long key);

  boolean containsKey(long key);

  Iterable<PrimitiveEntry<V>> entries();
}
