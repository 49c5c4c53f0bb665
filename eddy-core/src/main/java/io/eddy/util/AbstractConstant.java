package io.eddy.util;

/** A named key that is equal only to itself. Immutable. */
public abstract class AbstractConstant<T extends AbstractConstant<T>> implements Comparable<T> {
  private final String name;

  protected AbstractConstant(String name) {
    if (name.isEmpty()) throw new IllegalArgumentException("The name is empty");
    this.name = name;
  }

  public final String name() {
    return name;
  }

  @Override
  public final String toString() {
    return name;
  }

  /** By name. */
  @Override
  public final int compareTo(T other) {
    return name.compareTo(other.name());
  }
}
