package io.eddy.sim;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has happened: a fingerprint of all of it, and the latest entries for the timeline. */
final class Trace {
  /** Packets and logs are kept apart from the rest, so that they cannot push a fault out. */
  static final int KEPT = 20_000;

  private static final int KEPT_BYTES = 80;
  private static final int KEPT_CHARS = 2000;

  @SuppressWarnings("ArrayRecordComponent") // Nothing changes the bytes, or compares packets.
  record Packet(
      Route route,
      long sentAt,
      long time,
      String type,
      byte[] start,
      int length,
      boolean arrived) {}

  /** A fault, an exception, a note or a log line. */
  static final class Mark {
    final String kind;
    final List<Host> hosts;
    final String text;
    final long start;
    long end;

    Mark(String kind, List<Host> hosts, String text, long start) {
      this.kind = kind;
      this.hosts = hosts;
      this.text = text.length() > KEPT_CHARS ? text.substring(0, KEPT_CHARS) + "…" : text;
      this.start = end = start;
    }
  }

  final ArrayDeque<Packet> packets = new ArrayDeque<>();
  final ArrayDeque<Mark> marks = new ArrayDeque<>();
  final ArrayDeque<Mark> logs = new ArrayDeque<>();
  long logCount;
  long packetCount;
  long markCount;
  long fingerprint;

  private final Agenda agenda;

  Trace(Agenda agenda) {
    this.agenda = agenda;
  }

  static String clock(long nanos) {
    return decimal(nanos, 9, 6) + " s";
  }

  /** Every fault and log line has such numbers, and {@code String.format} is slow. */
  static String decimal(long unscaled, int scale, int places) {
    return BigDecimal.valueOf(unscaled, scale)
        .setScale(places, RoundingMode.HALF_UP)
        .toPlainString();
  }

  private void mix(long value) {
    fingerprint = Long.rotateLeft((fingerprint ^ value) * 0x9E3779B97F4A7C15L, 29);
  }

  void turn(Host host) {
    mix(agenda.nanoTime());
    mix(host.number);
  }

  void packet(Route route, long sentAt, String type, byte[] bytes, boolean arrived) {
    turn(route.to);
    mix(
        ((long) Arrays.hashCode(bytes) << 32)
            + type.hashCode()
            + (arrived ? route.from.number : -1));
    if (packetCount++ >= KEPT) packets.remove();
    byte[] start = bytes.length > KEPT_BYTES ? Arrays.copyOf(bytes, KEPT_BYTES) : bytes;
    packets.add(new Packet(route, sentAt, agenda.nanoTime(), type, start, bytes.length, arrived));
  }

  /** The text stays out of the fingerprint, since it often has an identity hash in it. */
  void exception(Host host, String message, @Nullable Throwable cause) {
    mix(cause == null ? 0 : cause.getClass().getName().hashCode());
    mark("exception", List.of(host), cause == null ? message : message + " " + cause);
  }

  void note(Host host, String text) {
    mix(text.hashCode());
    mark("note", List.of(host), text);
  }

  /** A log line is no part of the fingerprint, so that a run replays at any log level. */
  void log(Host host, String text) {
    keep(logs, new Mark("log", List.of(host), text, agenda.nanoTime()), logCount++);
  }

  private static Mark keep(ArrayDeque<Mark> kept, Mark mark, long countSoFar) {
    if (countSoFar >= KEPT) kept.remove();
    kept.add(mark);
    return mark;
  }

  Mark fault(List<Host> hosts, String text) {
    mix(text.hashCode());
    Mark mark = mark("fault", hosts, text);
    mark.end = Agenda.NEVER;
    return mark;
  }

  private Mark mark(String kind, List<Host> hosts, String text) {
    mix(agenda.nanoTime());
    return keep(marks, new Mark(kind, hosts, text, agenda.nanoTime()), markCount++);
  }
}
