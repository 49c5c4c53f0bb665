package io.eddy.util;

/** Supplies an int, and may throw. Only the loop that hands it to a strategy may call it. */
@FunctionalInterface
public interface IntSupplier {
  int get() throws Exception;
}
