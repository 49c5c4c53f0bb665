package io.eddy.util.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.HashMap;
import java.util.Map;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * Logs through {@link System.Logger} without ever throwing, and at a bounded rate for each kind of
 * failure, so that one noisy kind cannot hide another. The logging system loads on first use.
 *
 * <p>It is a {@code System.Logger} itself because the JDK skips the frames of such classes when it
 * looks for a line's source, and so finds the caller.
 */
public final class Log implements System.Logger {
  private static final int LINES_PER_WINDOW = 10;
  private static final long WINDOW_NANOS = SECONDS.toNanos(10);

  private static final Map<String, Window> WINDOWS = new HashMap<>(); // guarded by the class

  private final String name;

  public Log(Class<?> owner) {
    name = owner.getName();
  }

  /** The source of all of Eddy's loggers. The bridge replaces it. */
  public static System.Logger logger(String name) {
    return System.getLogger(name);
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public boolean isLoggable(Level level) {
    return logger(name).isLoggable(level);
  }

  @Override
  public void log(
      Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable cause) {
    logger(name).log(level, bundle, message, cause);
  }

  @Override
  public void log(
      Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
    logger(name).log(level, bundle, format, values);
  }

  public void debug(String message, @Nullable Throwable cause) {
    print(Level.DEBUG, message, cause);
  }

  public void info(String message) {
    print(Level.INFO, message, null);
  }

  public void warn(String message, @Nullable Throwable cause) {
    Simulator simulator = Simulator.current();
    if (simulator != null && simulator.isUnwinding()) return;
    if (simulator != null) simulator.warned(message, cause);
    String kind = cause == null ? name : name + cause.getClass().getName();
    // The rate is in real time, so in a simulation it would let one run silence the next.
    int skipped = simulator == null ? admit(kind) : 0;
    if (skipped < 0) return;
    String line = skipped == 0 ? message : message + " (and " + skipped + " more like it)";
    print(Level.WARNING, line, cause);
    // Logging systems close in shutdown hooks of their own, and then drop lines silently.
    if (isJvmExiting()) System.err.println(name + ": " + line + (cause == null ? "" : " " + cause));
  }

  private static boolean isJvmExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException exiting) {
      return true;
    }
  }

  /** How many lines of this kind were skipped since the last one, or -1 to skip this one too. */
  private static synchronized int admit(String kind) {
    long now = System.nanoTime();
    Window window = WINDOWS.get(kind);
    int skipped = 0;
    if (window == null || now - window.start > WINDOW_NANOS) {
      if (window != null) skipped = (int) Math.max(0, window.lines - LINES_PER_WINDOW);
      window = new Window(now);
      WINDOWS.put(kind, window);
    }
    return ++window.lines > LINES_PER_WINDOW ? -1 : skipped;
  }

  /** Lets a test count on a line that earlier tests may have used up. */
  public static synchronized void resetRates() {
    WINDOWS.clear();
  }

  private void print(Level level, String message, @Nullable Throwable cause) {
    try {
      log(level, message, cause);
    } catch (Throwable broken) {
      // Logging itself fails when descriptors or memory run out, and that must not end a loop.
      if (level != Level.DEBUG) System.err.println(name + ": " + message);
    }
  }

  private static final class Window {
    final long start;
    long lines;

    Window(long start) {
      this.start = start;
    }
  }
}
