package io.eddy.util;

/** A condition that throws no checked exception. */
@FunctionalInterface
public interface UncheckedBooleanSupplier {
  UncheckedBooleanSupplier FALSE_SUPPLIER = () -> false;
  UncheckedBooleanSupplier TRUE_SUPPLIER = () -> true;

  /** Evaluates the condition anew at each call. */
  boolean get();
}
