package io.eddy.util.internal;

import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads system properties. A malformed value is logged, and gives the fallback. */
public final class SystemPropertyUtil {
  private SystemPropertyUtil() {}

  public static boolean contains(String key) {
    return get(key) != null;
  }

  public static @Nullable String get(String key) {
    return System.getProperty(key);
  }

  public static @Nullable String get(String key, @Nullable String fallback) {
    return System.getProperty(key, fallback);
  }

  public static boolean getBoolean(String key, boolean fallback) {
    return parse(
        key,
        fallback,
        text ->
            switch (text.toLowerCase(Locale.ROOT)) {
              case "true", "yes", "1" -> true;
              case "false", "no", "0" -> false;
              default -> throw new IllegalArgumentException();
            });
  }

  public static int getInt(String key, int fallback) {
    return parse(key, fallback, Integer::valueOf);
  }

  public static long getLong(String key, long fallback) {
    return parse(key, fallback, Long::valueOf);
  }

  private static <T> T parse(String key, T fallback, Function<String, T> parser) {
    String text = System.getProperty(key, "").trim();
    try {
      return text.isEmpty() ? fallback : parser.apply(text);
    } catch (IllegalArgumentException _) {
      new Log(SystemPropertyUtil.class)
          .warn("-D" + key + "=" + text + " is malformed, so " + fallback + " is used", null);
      return fallback;
    }
  }
}
