package io.eddy.util;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.memory.BlockPool;

/**
 * Sets how much a report of a leaked buffer tells. Any thread may call it. Leaks are found at every
 * level, because that is also how their memory comes back.
 */
public final class ResourceLeakDetector {
  /** How much is recorded about each buffer. */
  public enum Level {
    DISABLED,
    SIMPLE,
    ADVANCED,
    /** The only one that differs: it records where each buffer is allocated and touched, slowly. */
    PARANOID
  }

  private static Level level = BlockPool.isTracing() ? Level.PARANOID : Level.SIMPLE;

  private ResourceLeakDetector() {}

  public static synchronized void setLevel(Level next) {
    level = requireNonNull(next, "level");
    BlockPool.setTracing(next == Level.PARANOID);
  }

  public static synchronized Level getLevel() {
    return level;
  }
}
