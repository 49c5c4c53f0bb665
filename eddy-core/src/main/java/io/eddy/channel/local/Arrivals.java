package io.eddy.channel.local;

import io.eddy.util.internal.ReadDemand;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * What has been sent to a local channel, and that it has yet to read: the counterpart of a socket's
 * receive buffer. Any thread may call it.
 */
final class Arrivals<T> {
  private final ArrayDeque<T> items = new ArrayDeque<>(2);

  /** Queues a task on the reader's loop. */
  private final Runnable wakeReader;

  private ReadDemand demand = ReadDemand.NONE;
  private boolean readerWoken;
  private boolean ended;
  private boolean closed;

  Arrivals(Runnable wakeReader) {
    this.wakeReader = wakeReader;
  }

  /** Returns false if the reader has closed. */
  synchronized boolean add(T item) {
    if (closed) return false;
    items.add(item);
    wakeIfDue();
    return true;
  }

  /** Nothing more will be added. */
  synchronized void end() {
    ended = true;
    wakeIfDue();
  }

  synchronized void demand(ReadDemand now) {
    demand = now;
    wakeIfDue();
  }

  /** The next item, if the reader wants one. */
  synchronized @Nullable T poll() {
    return demand.wantsData() ? items.poll() : null;
  }

  synchronized boolean isEmpty() {
    return items.isEmpty();
  }

  synchronized boolean isAtEnd() {
    return ended && items.isEmpty() && demand != ReadDemand.NONE;
  }

  /** The reader's task has finished, so another is due if anything is left for it. */
  synchronized void readerFinished() {
    readerWoken = false;
    wakeIfDue();
  }

  /** Returns what was left. */
  synchronized ArrayDeque<T> close() {
    closed = true;
    demand = ReadDemand.NONE;
    ArrayDeque<T> left = items.clone();
    items.clear();
    return left;
  }

  private void wakeIfDue() {
    if (readerWoken || !(isAtEnd() || (demand.wantsData() && !items.isEmpty()))) return;
    readerWoken = true;
    wakeReader.run();
  }
}
