package io.eddy.cli.top;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Follows a recorder's repository on a thread of its own, and gathers the events into frames. */
final class Feed implements AutoCloseable {
  static final String LOOP = "io.eddy.Loop";
  static final String QUEUE = "io.eddy.WriteQueue";
  static final String POOL = "io.eddy.Memory";
  static final String BLOCKED = "io.eddy.LoopBlocked";
  static final String UNBLOCKED = "io.eddy.LoopUnblocked";
  static final String EVICTED = "io.eddy.Evicted";
  static final String LEAKED = "io.eddy.Leaked";
  static final List<String> EVENTS =
      List.of(LOOP, QUEUE, POOL, BLOCKED, UNBLOCKED, EVICTED, LEAKED);

  private static final int MOST_INCIDENTS = 100;

  private final EventStream stream;
  private final boolean keepIncidents;
  private final AtomicBoolean lostStrings = new AtomicBoolean();

  // Guarded by this.
  private final Map<String, RecordedEvent> lastOfLoop = new HashMap<>();
  private final Map<String, LoopSpan> spans = new LinkedHashMap<>();
  private final Map<String, RecordedEvent> queues = new HashMap<>();
  private final Deque<RecordedEvent> incidents = new ArrayDeque<>();
  private @Nullable RecordedEvent pool;
  private @Nullable Throwable failure;
  private Instant newest = Instant.EPOCH;
  private boolean ready;

  /** Unless incidents are kept, each appears in one frame only. */
  Feed(Path repository, Instant since, boolean keepIncidents) throws IOException {
    this.keepIncidents = keepIncidents;
    stream = EventStream.openRepository(repository);
    stream.setReuse(false);
    stream.setStartTime(since);
    for (String name : EVENTS) stream.onEvent(name, this::add);
    stream.onFlush(this::flushed);
    stream.onError(this::failed);
    Thread.ofPlatform()
        .name("eddy-top-feed")
        .daemon()
        .uncaughtExceptionHandler((_, thrown) -> failed(thrown))
        .start(stream::start);
  }

  private synchronized void add(RecordedEvent event) {
    switch (event.getEventType().getName()) {
      case LOOP -> nameIn(event, "loop").ifPresent(name -> addLoop(name, event));
      case QUEUE -> nameIn(event, "channel").ifPresent(name -> addQueue(name, event));
      case POOL -> pool = event;
      default -> {
        nameIn(event, event.hasField("handler") ? "handler" : "channel");
        incidents.addFirst(event);
        if (incidents.size() > MOST_INCIDENTS) incidents.removeLast();
      }
    }
  }

  private Optional<String> nameIn(RecordedEvent event, String field) {
    String name = event.getString(field);
    if (name == null) lostStrings.set(true);
    return Optional.ofNullable(name);
  }

  private void addLoop(String name, RecordedEvent event) {
    newest = event.getStartTime();
    RecordedEvent earlier = lastOfLoop.put(name, event);
    if (earlier == null) return;
    var span = new LoopSpan(earlier, event);
    if (span.isOneLoop()) spans.put(name, span);
  }

  private void addQueue(String channel, RecordedEvent event) {
    // Each second's list replaces the one before.
    Instant stale = event.getStartTime().minusMillis(500);
    queues.values().removeIf(each -> each.getStartTime().isBefore(stale));
    queues.put(channel, event);
  }

  private synchronized void flushed() {
    Instant ended = newest.minusSeconds(10);
    lastOfLoop.values().removeIf(each -> each.getStartTime().isBefore(ended));
    spans.keySet().retainAll(lastOfLoop.keySet());
    // With names missing, the table would seem to have lost loops.
    if (lostStrings.get()) spans.clear();
    ready = !spans.isEmpty();
    notifyAll();
  }

  private synchronized void failed(Throwable thrown) {
    failure = thrown;
    notifyAll();
  }

  /**
   * Whether a string has come as null since the last call. When a JVM registers an event type, a
   * live stream forgets the pooled strings that it has seen, until the next chunk.
   */
  boolean hasLostStrings() {
    return lostStrings.getAndSet(false);
  }

  /** Waits for at most this long, and says whether there are new figures. */
  synchronized boolean await(Duration limit) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!ready && failure == null && deadline - System.nanoTime() > 0)
      NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    if (failure != null) throw new IOException("cannot read the recording: " + failure, failure);
    return ready;
  }

  synchronized Frame take() {
    var frame =
        new Frame(
            ready ? newest : Instant.now(),
            List.copyOf(spans.values()),
            pool,
            queues.values().stream()
                .sorted(Comparator.comparingLong(queue -> -queue.getLong("queuedBytes")))
                .toList(),
            List.copyOf(incidents));
    ready = false;
    spans.clear();
    queues.clear();
    if (!keepIncidents) incidents.clear();
    return frame;
  }

  @Override
  public void close() {
    stream.close();
  }
}
