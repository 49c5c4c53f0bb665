package io.eddy.sim;

import io.eddy.sim.Chaos.Kind;
import io.eddy.sim.Moments.Moment;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One fault of a {@link Chaos}, in a form that can be replayed without the others. Times are in
 * microseconds.
 *
 * @param chaos which of the simulation's chaoses it belongs to
 * @param at when it is due, since that chaos began
 * @param aim the moment that it then waits for, which also picks its victim
 * @param length how long it lasts, or {@link #THROUGHOUT}
 * @param details the seed of all its other choices
 */
record Strike(int chaos, long at, Kind kind, @Nullable Moment aim, long length, int details) {
  /** The length of the one strike that gives a run its network. */
  static final long THROUGHOUT = 0;

  private static final String NONE = "none";

  Strike dueAt(long time) {
    return new Strike(chaos, Math.max(0, time), kind, aim, length, details);
  }

  Strike lasting(long micros) {
    return length == THROUGHOUT
        ? this
        : new Strike(chaos, at, kind, aim, Math.max(1, micros), details);
  }

  Strike withDetails(int seed) {
    return new Strike(chaos, at, kind, aim, length, seed);
  }

  static String format(List<Strike> strikes) {
    if (strikes.isEmpty()) return NONE;
    return strikes.stream().map(Strike::toString).collect(Collectors.joining(","));
  }

  static List<Strike> parseAll(String script) {
    if (script.equals(NONE)) return List.of();
    return Arrays.stream(script.split(",", -1)).map(Strike::parse).toList();
  }

  private static Strike parse(String text) {
    String[] fields = text.strip().toUpperCase(Locale.ROOT).split(":", -1);
    try {
      if (fields.length != 6) throw new IllegalArgumentException("It does not have six fields");
      return new Strike(
          Integer.parseUnsignedInt(fields[0]),
          Long.parseUnsignedLong(fields[1]),
          Kind.valueOf(fields[2]),
          fields[3].isEmpty() ? null : Moment.valueOf(fields[3]),
          Long.parseUnsignedLong(fields[4]),
          Integer.parseInt(fields[5]));
    } catch (IllegalArgumentException malformed) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a fault as a failure's report gives them", malformed);
    }
  }

  @Override
  public String toString() {
    return (chaos
            + ":"
            + at
            + ":"
            + kind
            + ":"
            + (aim == null ? "" : aim)
            + ":"
            + length
            + ":"
            + details)
        .toLowerCase(Locale.ROOT);
  }
}
