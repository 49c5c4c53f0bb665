package io.eddy.util.internal;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Helpers for stack traces and suppressed exceptions. */
public final class ThrowableUtil {
  private ThrowableUtil() {}

  /** Gives a shared exception a trace of one frame. */
  public static <T extends Throwable> T unknownStackTrace(T failure, Class<?> type, String method) {
    failure.setStackTrace(
        new StackTraceElement[] {new StackTraceElement(type.getName(), method, null, -1)});
    return failure;
  }

  public static String stackTraceToString(Throwable failure) {
    var text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  public static boolean haveSuppressed() {
    return true;
  }

  public static Throwable[] getSuppressed(Throwable failure) {
    return failure.getSuppressed();
  }

  public static void addSuppressed(Throwable failure, @Nullable Throwable suppressed) {
    if (suppressed != null && suppressed != failure) failure.addSuppressed(suppressed);
  }

  public static void addSuppressed(Throwable failure, List<Throwable> suppressed) {
    for (Throwable each : suppressed) addSuppressed(failure, each);
  }

  public static void addSuppressedAndClear(Throwable failure, List<Throwable> suppressed) {
    addSuppressed(failure, suppressed);
    suppressed.clear();
  }
}
