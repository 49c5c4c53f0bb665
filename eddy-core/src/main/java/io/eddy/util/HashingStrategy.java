package io.eddy.util;

import java.util.Objects;

/** Says which keys are the same. Any thread may call it. */
public interface HashingStrategy<T> {
  /** The objects' own {@code hashCode} and {@code equals}. */
  @SuppressWarnings("rawtypes") // It suits every type of key.
  HashingStrategy JAVA_HASHER =
      new HashingStrategy<Object>() {
        @Override
        public int hashCode(Object key) {
          return Objects.hashCode(key);
        }

        @Override
        public boolean equals(Object a, Object b) {
          return Objects.equals(a, b);
        }
      };

  /** A hash that is the same for any two keys that {@link #equals(Object, Object)} accepts. */
  int hashCode(T key);

  /** Whether the two count as one key. */
  boolean equals(T a, T b);
}
