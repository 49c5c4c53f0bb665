package io.eddy.internal.flow;

import io.eddy.internal.flow.Backlog.Place;
import io.eddy.internal.pipeline.OffloadAccounting.Waiting;
import io.eddy.util.ReferenceCountUtil;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The messages that wait for a channel's handlers on other executors. They are kept here and not in
 * the executors' tasks, so that an eviction can free them however stuck those are.
 */
final class OffloadedMessages {
  private final Map<Entry, Object> messages = new ConcurrentHashMap<>(2);

  final class Entry extends Charge implements Waiting {
    private Entry(Backlog backlog, Object message, long guess, boolean isWrite) {
      super(backlog, message, guess, isWrite);
    }

    @Override
    public @Nullable Object take() {
      Object message = messages.remove(this);
      if (message != null) release();
      return message;
    }
  }

  Entry add(Backlog backlog, Object message, Place place, long guess) {
    var entry = new Entry(backlog, message, guess, place == Place.HANDLER);
    entry.waitIn(place);
    if (place == Place.HANDLER) entry.awaitEncoder();
    messages.put(entry, message);
    backlog.enforceBudget();
    if (backlog.isEvicted()) drop();
    return entry;
  }

  void drop() {
    for (Entry entry : messages.keySet()) ReferenceCountUtil.safeRelease(entry.take());
  }
}
