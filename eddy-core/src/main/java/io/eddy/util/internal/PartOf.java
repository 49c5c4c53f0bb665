package io.eddy.util.internal;

/** Stands for a part of something, such as one half of a handler's place in its pipeline. */
public interface PartOf<T> {
  T whole();
}
