package io.eddy.cli.top;

import io.eddy.cli.text.Printable;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;

/** Turns a frame into lines of printable text that fit a given size. */
final class Layout {
  private record Section(String heading, List<String> rows) {}

  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());

  private Layout() {}

  static List<String> lines(long pid, Frame frame, Screen.Size size) {
    List<String> lines = summary(pid, frame);
    var table = new LoopTable(frame.loops(), size.columns());
    List<Section> sections =
        Stream.of(
                new Section(table.heading(), frame.loops().stream().map(table::row).toList()),
                new Section("LONGEST QUEUES", frame.queues().stream().map(Layout::queue).toList()),
                new Section("INCIDENTS", frame.incidents().stream().map(Layout::incident).toList()))
            .filter(section -> !section.rows.isEmpty())
            .toList();
    int[] shares = share(sections, size.rows() - lines.size() - 2 * sections.size());
    for (int i = 0; i < shares.length; i++) {
      List<String> rows = sections.get(i).rows;
      if (shares[i] == 0) continue;
      if (i == 0 && !frame.loops().isEmpty() && shares[i] < rows.size())
        rows = busiest(frame.loops(), table, shares[i]);
      lines.addAll(List.of("", sections.get(i).heading));
      lines.addAll(rows.subList(0, shares[i]));
    }
    return lines.stream()
        .limit(size.rows())
        .map(line -> Printable.line(line.substring(0, Math.min(line.length(), size.columns()))))
        .toList();
  }

  /** Deals rows out in turn, two to the first section for one to each other. */
  private static int[] share(List<Section> sections, int room) {
    int[] shares = new int[sections.size()];
    int left = Math.min(Math.max(1, room), sections.stream().mapToInt(it -> it.rows.size()).sum());
    for (int turn = 0; left > 0; turn++) {
      int i = Math.max(0, turn % (shares.length + 1) - 1);
      if (shares[i] == sections.get(i).rows.size()) continue;
      shares[i]++;
      left--;
    }
    return shares;
  }

  private static List<String> busiest(List<LoopSpan> loops, LoopTable table, int room) {
    int shown = Math.max(1, room - 1);
    return Stream.concat(
            loops.stream()
                .sorted(Comparator.comparingDouble(LoopSpan::busyShare).reversed())
                .limit(shown)
                .map(table::row),
            Stream.of("and " + (loops.size() - shown) + " less busy"))
        .toList();
  }

  private static List<String> summary(long pid, Frame frame) {
    List<String> lines = new ArrayList<>();
    String start = CLOCK.format(frame.time()) + "  JVM " + pid + "  ";
    List<LoopSpan> loops = frame.loops();
    if (loops.isEmpty()) {
      lines.add(start + "no running loop");
      lines.add("Eddy is loaded, but no loop reports. A loop starts with its first task.");
      return lines;
    }
    lines.add(
        start
            + "loops %s on %s  channels %s  blocked %s"
                .formatted(
                    loops.size(),
                    loops.stream()
                        .map(loop -> text(loop.later(), "driver"))
                        .distinct()
                        .collect(Collectors.joining("+")),
                    total(loops, "channels"),
                    total(loops, "timesBlocked")));
    LoopSpan fullest = Collections.max(loops, Comparator.comparingDouble(Layout::budgetShare));
    lines.add(
        "Unsent  %s of a budget of %s (%s)  evictions %s"
            .formatted(
                bytes(fullest.later(), "budgetUsedBytes"),
                bytes(fullest.later(), "budgetBytes"),
                Units.percent(budgetShare(fullest)),
                total(loops, "evictions")));
    RecordedEvent pool = frame.pool();
    if (pool != null)
      lines.add(
          "Pool    %s used  %s reserved  %s limit  heap fallbacks %s  leaks %s"
              .formatted(
                  bytes(pool, "usedBytes"),
                  bytes(pool, "reservedBytes"),
                  bytes(pool, "limitBytes"),
                  Units.count(pool.getLong("heapFallbacks")),
                  Units.count(pool.getLong("leakedBuffers"))));
    return lines;
  }

  private static String total(List<LoopSpan> loops, String field) {
    return Units.count(loops.stream().mapToLong(loop -> loop.now(field)).sum());
  }

  private static double budgetShare(LoopSpan loop) {
    return (double) loop.now("budgetUsedBytes") / Math.max(1, loop.now("budgetBytes"));
  }

  private static String queue(RecordedEvent queue) {
    return "%5s %-7s %-6s %s on %s"
        .formatted(
            bytes(queue, "queuedBytes"),
            queue.getBoolean("stalled") ? "stalled" : "",
            queue.getBoolean("paused") ? "paused" : "",
            text(queue, "channel"),
            text(queue, "loop"));
  }

  private static String incident(RecordedEvent event) {
    String what =
        switch (event.getEventType().getName()) {
          case Feed.BLOCKED ->
              "blocked %s by %s on %s, at %s, for %s"
                  .formatted(
                      Units.time(event.getLong("blockedFor")),
                      text(event, "handler"),
                      text(event, "loop"),
                      text(event, "stack").lines().findFirst().orElse("?"),
                      text(event, "channel"));
          case Feed.UNBLOCKED ->
              "running again after %s in %s on %s"
                  .formatted(
                      Units.time(event.getLong("blockedFor")),
                      text(event, "handler"),
                      text(event, "loop"));
          case Feed.EVICTED ->
              "evicted %s with %s unsent: %s on %s"
                  .formatted(
                      text(event, "cause").toLowerCase(Locale.ROOT).replace('_', ' '),
                      bytes(event, "queuedBytes"),
                      text(event, "channel"),
                      text(event, "loop"));
          default ->
              "leaked  %s by %s, buffers %s"
                  .formatted(
                      bytes(event, "bytes"), text(event, "handler"), event.getInt("buffers"));
        };
    return CLOCK.format(event.getStartTime()) + ' ' + what;
  }

  private static String bytes(RecordedEvent event, String field) {
    return Units.bytes(event.getLong(field));
  }

  private static String text(RecordedEvent event, String field) {
    return Objects.requireNonNullElse(event.getString(field), "?");
  }
}
