package io.eddy.util;

import java.util.function.Supplier;

/** For code that marks its constants as no leaks. Eddy reports only what became garbage. */
public final class LeakPresenceDetector {
  private LeakPresenceDetector() {}

  public static <R> R staticInitializer(Supplier<R> constant) {
    return constant.get();
  }
}
