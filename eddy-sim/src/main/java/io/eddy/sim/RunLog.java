package io.eddy.sim;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/** The latest lines that a run has logged or printed, each with its virtual time and its host. */
final class RunLog {
  static final int KEPT = 1000;

  /** Output that never ends its line is broken into lines of this many bytes. */
  private static final int MAX_LINE = 16 << 10;

  /** Whether lines wait for the run's outcome, instead of being printed at once. */
  boolean isHeld;

  /** Eddy's latest warning, which is on the timeline already. */
  @Nullable String warning;

  private final Engine engine;
  private final Queue<String> lines = new ArrayDeque<>();
  private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
  private @Nullable Host printer;
  private @Nullable LogRecord latest;

  RunLog(Engine engine) {
    this.engine = engine;
  }

  List<String> lines() {
    endLine();
    return List.copyOf(lines);
  }

  @SuppressWarnings("ReferenceEquality") // Each console handler offers the same record.
  void logged(LogRecord record) {
    if (record == latest) return;
    latest = record;
    String message = new SimpleFormatter().formatMessage(record);
    String text = record.getLevel().getName() + " " + message;
    Throwable thrown = record.getThrown();
    Host host = engine.runningHost();
    if (warning == null || !warning.equals(message))
      engine.trace.log(host, thrown == null ? text : text + " " + thrown);
    add(host, thrown == null ? text : text + "\n" + stackOf(thrown));
  }

  private static String stackOf(Throwable thrown) {
    var stack = new StringWriter();
    thrown.printStackTrace(new PrintWriter(stack));
    return stack.toString().stripTrailing();
  }

  /** Takes a byte that the running host has printed. */
  void printed(byte next) {
    if (printer != engine.runningHost()) endLine();
    printer = engine.runningHost();
    if (next != '\n' && next != '\r') unfinished.write(next);
    if (next == '\n' || unfinished.size() >= MAX_LINE) endLine();
  }

  private void endLine() {
    if (printer == null || unfinished.size() == 0) return;
    String text = unfinished.toString(System.out.charset());
    unfinished.reset();
    engine.trace.log(printer, text);
    add(printer, text);
  }

  private void add(Host host, String text) {
    String line = "[" + Trace.clock(engine.now()) + " " + host + "] " + text;
    if (lines.size() == KEPT) lines.remove();
    lines.add(line);
    if (!isHeld) System.err.println(line);
  }
}
