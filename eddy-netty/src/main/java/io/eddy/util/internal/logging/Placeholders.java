package io.eddy.util.internal.logging;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts values in the place of each {@code {}} in a format. */
final class Placeholders {
  private Placeholders() {}

  static void log(
      InternalLogger logger,
      InternalLogLevel level,
      @Nullable String format,
      @Nullable Object @Nullable ... values) {
    if (format == null || values == null) {
      logger.log(level, format);
      return;
    }
    Throwable cause =
        values.length > 0 && values[values.length - 1] instanceof Throwable last ? last : null;
    var message = new StringBuilder();
    int from = 0;
    int used = 0;
    for (int at; used < values.length && (at = format.indexOf("{}", from)) >= 0; from = at + 2) {
      message.append(format, from, at).append(text(values[used++]));
    }
    logger.log(
        level,
        message.append(format, from, format.length()).toString(),
        used < values.length ? cause : null);
  }

  private static String text(@Nullable Object value) {
    try {
      // The JDK spells out arrays of any kind, but only as the elements of another.
      String listed = Arrays.deepToString(new @Nullable Object[] {value});
      return listed.substring(1, listed.length() - 1);
    } catch (RuntimeException broken) {
      return "[toString() threw " + broken.getClass().getName() + "]";
    }
  }
}
