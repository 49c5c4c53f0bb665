package io.eddy.testkit;

import io.eddy.util.internal.Log;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what Eddy logs, and keeps it off the console. */
public final class Logs extends Handler implements AutoCloseable {
  private final Logger logger = Logger.getLogger("io.eddy");
  private final Queue<String> lines = new ConcurrentLinkedQueue<>();

  public Logs() {
    Log.resetRates();
    logger.addHandler(this);
    logger.setUseParentHandlers(false);
  }

  /** Each message, followed by its exception if it has one. */
  public List<String> lines() {
    return List.copyOf(lines);
  }

  public void clear() {
    lines.clear();
  }

  public boolean has(String text) {
    return lines.stream().anyMatch(line -> line.contains(text));
  }

  @Override
  public void publish(LogRecord record) {
    lines.add(record.getMessage() + (record.getThrown() == null ? "" : " " + record.getThrown()));
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
    logger.setUseParentHandlers(true);
  }
}
