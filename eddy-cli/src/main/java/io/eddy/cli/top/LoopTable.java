package io.eddy.cli.top;

import io.eddy.cli.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A row for each loop, with as many columns as fit. */
final class LoopTable {
  /** The columns with the lowest worth are the first to go. */
  private record Column(String title, int worth, Function<LoopSpan, String> cell) {
    int width() {
      return 1 + Math.max(5, title.length());
    }
  }

  /** The common characters that take two of a terminal's cells. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHangul}\\p{InHiragana}\\p{InKatakana}\\p{IsEmoji_Presentation}]");

  private static final int SHORTEST_NAME = 13;
  private static final int LONGEST_NAME = 60;
  private static final List<Column> COLUMNS =
      List.of(
          new Column("BUSY", 13, loop -> Units.percent(loop.busyShare())),
          new Column("I/O", 4, loop -> Units.percent(loop.share("ioTime"))),
          new Column("TASK", 3, loop -> Units.percent(loop.share("taskTime"))),
          new Column("QUEUE", 9, loop -> Units.count(loop.now("queuedTasks"))),
          new Column("WAIT", 11, LoopTable::taskWait),
          new Column("TIMER", 2, loop -> Units.count(loop.now("timers"))),
          new Column("CHANS", 12, loop -> Units.count(loop.now("channels"))),
          new Column("PAUSE", 5, loop -> Units.count(loop.now("pausedChannels"))),
          new Column("STALL", 6, loop -> Units.count(loop.now("stalledChannels"))),
          new Column("IN/s", 8, loop -> Units.bytes(loop.perSecond("bytesRead"))),
          new Column("OUT/s", 7, loop -> Units.bytes(loop.perSecond("bytesWritten"))),
          new Column("WAKE/s", 1, loop -> Units.count(loop.perSecond("wakeUps"))),
          new Column("UNSENT", 10, loop -> Units.bytes(loop.now("queuedBytes"))));

  private final List<Column> columns = new ArrayList<>(COLUMNS);
  private final int nameWidth;

  LoopTable(List<LoopSpan> loops, int width) {
    int longest = loops.stream().mapToInt(loop -> cells(loop.name())).max().orElse(0);
    int wanted = Math.clamp(longest, "LOOP".length(), LONGEST_NAME);
    while (columns.size() > 1 && width - figuresWidth() < Math.min(wanted, SHORTEST_NAME))
      columns.remove(Collections.min(columns, Comparator.comparingInt(Column::worth)));
    nameWidth = Math.clamp(width - figuresWidth(), "LOOP".length(), wanted);
  }

  private int figuresWidth() {
    return columns.stream().mapToInt(Column::width).sum();
  }

  String heading() {
    return line("LOOP", Column::title);
  }

  String row(LoopSpan loop) {
    return line(loop.name(), column -> column.cell.apply(loop));
  }

  private String line(String name, Function<Column, String> cell) {
    String shown = shortened(Printable.line(name));
    var line = new StringBuilder(shown).repeat(' ', nameWidth - cells(shown));
    for (Column column : columns) {
      String text = cell.apply(column);
      line.repeat(' ', Math.max(1, column.width() - text.length())).append(text);
    }
    return line.toString();
  }

  /** Keeps the end, by which loops' names differ. */
  private String shortened(String name) {
    if (cells(name) <= nameWidth) return name;
    int start = Math.max(0, name.length() - nameWidth);
    while (cells(name.substring(start)) >= nameWidth
        || Character.isLowSurrogate(name.charAt(start))) start++;
    return '~' + name.substring(start);
  }

  private static int cells(String text) {
    return text.codePointCount(0, text.length()) + (int) WIDE.matcher(text).results().count();
  }

  private static String taskWait(LoopSpan loop) {
    OptionalLong nanos = loop.taskWaitNanos();
    return nanos.isPresent() ? Units.time(nanos.getAsLong()) : "-";
  }
}
