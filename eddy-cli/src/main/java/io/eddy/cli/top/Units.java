package io.eddy.cli.top;

import java.util.Locale;

/** Figures in at most five characters. */
final class Units {
  private static final double FOUR_DIGITS = 999.5;

  private Units() {}

  static String bytes(long bytes) {
    return scaled(bytes, 1024, "B", "K", "M", "G", "T");
  }

  static String count(long count) {
    return scaled(count, 1000, "", "k", "M", "G");
  }

  static String time(long nanos) {
    return scaled(nanos / 1000, 1000, "us", "ms", "s");
  }

  static String percent(double share) {
    return Math.round(share * 100) + "%";
  }

  private static String scaled(long amount, int step, String... units) {
    double value = (double) amount;
    int unit = 0;
    for (; value >= FOUR_DIGITS && unit < units.length - 1; unit++) value /= step;
    return String.format(Locale.ROOT, unit > 0 && value < 9.95 ? "%.1f" : "%.0f", value)
        + units[unit];
  }
}
