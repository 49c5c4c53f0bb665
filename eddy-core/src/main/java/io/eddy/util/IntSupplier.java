package io.eddy.util;

/** Supplies an int, and may throw. Only the loop that hands it to a strategy may call it. */
@FunctionalInterface
public interface IntSupplier {
  /** Computes the value anew at each call. */
  int get() throws Exception;
}
