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

  /** The key's value, or null. */
  @Nullable V get(char key);

  /** Sets the key's value, and returns the one before, or null. */
  @Nullable V put(char key, V value);

  /** Removes the key, and returns its value, or null. */
  @Nullable V remove(char key);

  /** Like {@link Map#containsKey}, without boxing the key. */
  boolean containsKey(char key);

  Iterable<PrimitiveEntry<V>> entries();
}
