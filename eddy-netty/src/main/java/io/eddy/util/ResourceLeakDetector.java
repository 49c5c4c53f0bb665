package io.eddy.util;

import static java.util.Objects.requireNonNull;

import io.eddy.bridge.build.Replaces;
import io.eddy.internal.memory.BlockPool;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.StringUtil;
import org.jspecify.annotations.Nullable;

/**
 * Sets how much a report of a leaked buffer tells, and at {@link Level#PARANOID} follows objects of
 * other kinds too. Leaked buffers are found at every level. Any thread may call it.
 */
@Replaces
public class ResourceLeakDetector<T> {
  /** How much is recorded. Only the last differs from the others. */
  public enum Level {
    DISABLED,
    SIMPLE,
    ADVANCED,
    PARANOID
  }

  private static final Log LOG = new Log(ResourceLeakDetector.class);
  private static volatile Level level = BlockPool.isTracing() ? Level.PARANOID : Level.SIMPLE;

  private final String type;

  public ResourceLeakDetector(String type) {
    this.type = type;
  }

  public ResourceLeakDetector(Class<?> type) {
    this(StringUtil.simpleClassName(type));
  }

  public ResourceLeakDetector(Class<?> type, int samplingInterval) {
    this(type);
  }

  public ResourceLeakDetector(Class<?> type, int samplingInterval, long maxActive) {
    this(type);
  }

  public static synchronized void setLevel(Level next) {
    level = requireNonNull(next, "level");
    BlockPool.setTracing(next == Level.PARANOID);
  }

  public static Level getLevel() {
    return level;
  }

  public static void setEnabled(boolean enabled) {
    setLevel(enabled ? Level.SIMPLE : Level.DISABLED);
  }

  public static boolean isEnabled() {
    return level != Level.DISABLED;
  }

  /** Null unless the level is {@link Level#PARANOID}. */
  public @Nullable ResourceLeakTracker<T> track(T object) {
    return level == Level.PARANOID ? trackForcibly(object) : null;
  }

  /** Reports the object if it becomes garbage before the tracker is closed. */
  public ResourceLeakTracker<T> trackForcibly(T object) {
    return new LeakTracker<>(object, this);
  }

  protected boolean needReport() {
    return true;
  }

  /** Runs on a background thread. */
  protected void reportTracedLeak(String type, String records) {
    LOG.warn("LEAK: a " + type + " became garbage without release(). " + records, null);
  }

  protected void reportUntracedLeak(String type) {
    reportTracedLeak(type, "");
  }

  final void leaked(String records) {
    if (needReport()) reportTracedLeak(type, records);
  }
}
