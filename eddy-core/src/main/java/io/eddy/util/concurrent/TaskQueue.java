package io.eddy.util.concurrent;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one consuming thread, and the two handshakes that producers have with it: waking it,
 * and learning that it has ended. Each pairs a volatile write with a read of what the other side
 * writes. With weaker ordering both sides could miss, and a task would be left behind.
 */
final class TaskQueue {
  private static final int CHUNK = 1024;

  private final MpscUnboundedAtomicArrayQueue<Runnable> tasks;
  private final AtomicBoolean asleep = new AtomicBoolean();
  private volatile boolean closed;

  /** Tasks that arrived after the consumer's last poll; null until then. Guarded by this. */
  private @Nullable List<Runnable> stranded;

  TaskQueue() {
    this(CHUNK);
  }

  /** It grows by this many places at a time. */
  TaskQueue(int chunk) {
    tasks = new MpscUnboundedAtomicArrayQueue<>(chunk);
  }

  /** Returns true if the task will run, and false if it never will. */
  boolean offer(Runnable task) {
    if (closed) return false;
    tasks.add(task);
    VarHandle.fullFence(); // An add that grows the queue ends with only a release store.
    return !closed || !reclaim(task);
  }

  /** Only the consumer may call this, and it works until the queue is sealed. */
  void addOwn(Runnable task) {
    tasks.add(task);
  }

  private synchronized boolean reclaim(Runnable task) {
    if (stranded == null) return false; // trySeal is still to come, and will see the task
    for (Runnable late; (late = tasks.poll()) != null; ) stranded.add(late);
    for (int i = 0; i < stranded.size(); i++) {
      if (stranded.get(i) == task) {
        stranded.remove(i);
        return true;
      }
    }
    return false;
  }

  /** Called after {@link #offer}. Returns true to exactly one producer for each sleep. */
  boolean claimWakeup(Runnable task) {
    return asleep.get()
        && !(task instanceof AbstractEventExecutor.LazyRunnable)
        && asleep.compareAndSet(true, false);
  }

  /** Announces a sleep, and returns false if a task got in first. Follow it with {@link #awake}. */
  boolean trySleep() {
    asleep.set(true);
    return tasks.isEmpty();
  }

  void awake() {
    asleep.setRelease(false);
  }

  @Nullable Runnable poll() {
    return tasks.poll();
  }

  /** For the consumer. Its own end of the queue is cheaper to look at than the producers'. */
  boolean isEmpty() {
    return tasks.relaxedPeek() == null && tasks.isEmpty();
  }

  int size() {
    return tasks.size();
  }

  /** Refuses new tasks. The consumer must go on polling until {@link #trySeal} succeeds. */
  void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  /** Lets the consumer stop if no task is left. It must not poll afterwards. */
  synchronized boolean trySeal() {
    if (!tasks.isEmpty()) return false;
    stranded = new ArrayList<>();
    return true;
  }
}
