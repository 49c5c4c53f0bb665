package io.eddy.benchmarks.compare;

/** What, other than the library, may have delayed a turn's replies. */
enum Disturbance {
  COMPILING("The server compiled"),
  COLLECTING("It collected"),
  LATE_LOAD("The load stalled"),
  NONE("None of these");

  /** Over ten times a usual reply's latency. */
  private static final long NOTICEABLE_NANOS = 500_000;

  final String title;

  Disturbance(String title) {
    this.title = title;
  }

  /** The first that applies. */
  static Disturbance of(JvmWork server, long longestSendDelayNanos) {
    if (server.compiling() > NOTICEABLE_NANOS) return COMPILING;
    if (server.collecting() > NOTICEABLE_NANOS) return COLLECTING;
    return longestSendDelayNanos > NOTICEABLE_NANOS ? LATE_LOAD : NONE;
  }
}
