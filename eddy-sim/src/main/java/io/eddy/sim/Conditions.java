package io.eddy.sim;

import static java.time.Duration.ofNanos;

import io.eddy.util.internal.Checks;
import java.time.Duration;

/**
 * The quality of the way from one host to another. Immutable.
 *
 * @param latency the least time that a packet takes
 * @param jitter the most that is added to it at random, which reorders datagrams
 * @param bytesPerSecond shared by all the traffic in that direction
 * @param loss the share of packets lost, which TCP sends again later
 * @param duplication the share of datagrams that arrive twice
 */
public record Conditions(
    Duration latency, Duration jitter, long bytesPerSecond, double loss, double duplication) {
  /** The default: 100 to 300 microseconds, 10 Gbit/s, no loss. */
  public static final Conditions LAN =
      new Conditions(ofNanos(100_000), ofNanos(200_000), 1_250_000_000, 0, 0);

  /** Checks that delays are under a year, the rate is positive, and shares are from 0 to 1. */
  public Conditions {
    checkDelay(latency, "latency");
    checkDelay(jitter, "jitter");
    Checks.positive(bytesPerSecond, "bytesPerSecond");
    checkShare(loss, "loss");
    checkShare(duplication, "duplication");
  }

  static Duration checkDelay(Duration delay, String name) {
    if (delay.isNegative() || delay.toDays() >= 365)
      throw new IllegalArgumentException(name + ": " + delay + " (expected: from 0 to a year)");
    return delay;
  }

  static void checkShare(double share, String name) {
    if (!(share >= 0 && share <= 1))
      throw new IllegalArgumentException(name + ": " + share + " (expected: from 0 to 1)");
  }

  /** A copy with this latency and jitter. */
  public Conditions withLatency(Duration least, Duration mostAdded) {
    return new Conditions(least, mostAdded, bytesPerSecond, loss, duplication);
  }

  /** A copy with this bandwidth. */
  public Conditions withBytesPerSecond(long rate) {
    return new Conditions(latency, jitter, rate, loss, duplication);
  }

  /** A copy that loses this share of packets. */
  public Conditions withLoss(double share) {
    return new Conditions(latency, jitter, bytesPerSecond, share, duplication);
  }

  /** A copy that repeats this share of datagrams. */
  public Conditions withDuplication(double share) {
    return new Conditions(latency, jitter, bytesPerSecond, loss, share);
  }

  @Override
  public String toString() {
    String delay =
        Trace.decimal(latency.toNanos(), 6, 1) + "+" + Trace.decimal(jitter.toNanos(), 6, 1);
    String errors =
        Math.round(100 * loss) + "% lost, " + Math.round(100 * duplication) + "% repeated";
    return delay + " ms, " + bytesPerSecond + " B/s, " + errors;
  }
}
