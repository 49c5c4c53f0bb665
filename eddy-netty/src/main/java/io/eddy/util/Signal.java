package io.eddy.util;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A shared error without a stack trace, thrown to change the flow of control. Immutable. */
public final class Signal extends Error {
  private static final long serialVersionUID = 1;
  private static final Map<String, Signal> SIGNALS = new ConcurrentHashMap<>();

  private final String name;

  private Signal(String name) {
    super(null, null, false, false);
    this.name = name;
  }

  public static Signal valueOf(String name) {
    return SIGNALS.computeIfAbsent(name, Signal::new);
  }

  public static Signal valueOf(Class<?> owner, String name) {
    return valueOf(owner.getName() + '#' + name);
  }

  public String name() {
    return name;
  }

  /** Throws {@link IllegalStateException} unless that is this signal. */
  public void expect(Signal caught) {
    if (caught != this) throw new IllegalStateException("Expected " + this + ", not " + caught);
  }

  @Override
  @SuppressWarnings("OverrideThrowableToString")
  public String toString() {
    return name;
  }
}
