package io.eddy.util.collection;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map with {@code char} keys. One thread at a time may use it. */
public interface CharObjectMap<V> extends Map<Character, V> {
  /** An entry with an unboxed key. */
  interface PrimitiveEntry<V> {
    char key();

    V value();

    void setValue(V value);
  }

  @Nullable V get(char key);

  @Nullable V put(char key, V value);

  @Nullable V remove(char key);

  boolean containsKey(char key);

  Iterable<PrimitiveEntry<V>> entries();
}
