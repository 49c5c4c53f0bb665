package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.util.concurrent.internal.StandIns;
import io.eddy.util.internal.Checks;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A group for handlers that block. Each call of {@link #next} gives a new ordered executor, which
 * has a virtual thread while it has work, so one channel's blocking holds up no other. Any thread
 * may call it.
 *
 * <p>Tasks that are still running at the timeout of a shutdown are interrupted. Without a timeout,
 * that happens only after 15 seconds in which no task has finished, though new tasks are rejected
 * after 15 seconds in all.
 *
 * {@snippet :
 * var blocking = new VirtualThreadEventExecutorGroup(); // one for the whole server
 * pipeline.addLast(blocking, handler);
 * }
 */
public final class VirtualThreadEventExecutorGroup extends AbstractEventExecutorGroup {
  private static final long SHUTDOWN_CHECK_NANOS = MILLISECONDS.toNanos(5);

  private final ThreadFactory threads = Thread.ofVirtual().name("eddy-virtual-", 1).factory();
  private final Promise<Void> termination = new TerminationPromise(this);

  /** The members that have a thread, each with how many: one may start as another ends. */
  private final Map<Member, Integer> running = new ConcurrentHashMap<>();

  // A submitter counts its task and then reads closed; shutdown does the reverse.
  private final AtomicLong admitted = new AtomicLong();
  private final AtomicLong finished = new AtomicLong();
  private volatile boolean closed;
  private volatile boolean shuttingDown;

  /** If the group was made in a simulation, this does all of its work. */
  private final @Nullable EventExecutorGroup standIn;

  /** The clock of a shutdown, in nanoseconds. */
  private final LongSupplier clock;

  public VirtualThreadEventExecutorGroup() {
    this(System::nanoTime);
  }

  VirtualThreadEventExecutorGroup(LongSupplier clock) {
    this.clock = clock;
    StandIns standIns = StandIns.current();
    standIn = standIns == null ? null : standIns.executorPerUse(new ThreadPerTaskExecutor(threads));
  }

  @Override
  public EventExecutor next() {
    return standIn == null ? new Member() : standIn.next();
  }

  /** The executors that have work at this moment. */
  @Override
  public Iterator<EventExecutor> iterator() {
    if (standIn != null) return standIn.iterator();
    return List.<EventExecutor>copyOf(running.keySet()).iterator();
  }

  @Override
  public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
    long quiet = unit.toNanos(Checks.notNegative(quietPeriod, "quietPeriod"));
    long limit = unit.toNanos(Checks.notNegative(timeout, "timeout"));
    shuttingDown = true;
    if (standIn != null) return standIn.shutdownGracefully(quietPeriod, timeout, unit);
    threads.newThread(() -> windDown(quiet, limit)).start();
    return termination;
  }

  @Override
  public void shutdown() {
    closed = true;
    shutdownGracefully();
  }

  private void windDown(long quiet, long timeout) {
    boolean untimed = timeout == Long.MAX_VALUE;
    long limit = untimed ? SingleThreadEventExecutor.STUCK_SHUTDOWN_NANOS : timeout;
    long start = clock.getAsLong();
    long quietSince = start;
    long limitFrom = start;
    long finishedBefore = -1;
    boolean late = false;
    for (long admittedBefore = -1; ; LockSupport.parkNanos(SHUTDOWN_CHECK_NANOS)) {
      long now = clock.getAsLong();
      long finishedNow = finished.get();
      if (untimed && finishedNow != finishedBefore) limitFrom = now;
      finishedBefore = finishedNow;
      // It stays late, as a task that ends because of its interrupt is no progress.
      late |= now - limitFrom >= limit;

      if (finishedNow != admittedBefore || admitted.get() != admittedBefore) quietSince = now;
      admittedBefore = admitted.get();
      boolean isQuiet = finishedNow == admittedBefore && now - quietSince >= quiet;
      // Even with progress, or a steady supply of tasks would keep the group open for ever.
      if (isQuiet || now - start >= limit) closed = true;

      if (!closed) continue;
      if (finished.get() == admitted.get() && running.isEmpty()) break;
      wakeMembers(late);
    }
    termination.trySuccess(null);
  }

  private void wakeMembers(boolean interrupt) {
    for (Member member : running.keySet()) {
      Thread thread = member.thread();
      if (thread != null && interrupt) thread.interrupt();
      LockSupport.unpark(thread);
    }
  }

  @Override
  public Future<?> terminationFuture() {
    return standIn == null ? termination : standIn.terminationFuture();
  }

  @Override
  public boolean isShuttingDown() {
    return shuttingDown;
  }

  @Override
  public boolean isShutdown() {
    return closed || isTerminated();
  }

  @Override
  public boolean isTerminated() {
    return terminationFuture().isDone();
  }

  private final class Member extends OnDemandExecutor {
    Member() {
      super(VirtualThreadEventExecutorGroup.this, threads, 0);
    }

    @Override
    void admit(boolean starting) {
      admitted.incrementAndGet();
      if (closed) {
        admitted.decrementAndGet(); // Counted as finished, it would pass for progress.
        throw new RejectedExecutionException("The virtual-thread group has shut down");
      }
      if (starting) running.merge(this, 1, Integer::sum);
    }

    @Override
    void ran() {
      finished.incrementAndGet();
    }

    @Override
    void retired() {
      running.computeIfPresent(this, (_, count) -> count == 1 ? null : count - 1);
    }

    /** Shuts down the whole group. */
    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
      return VirtualThreadEventExecutorGroup.this.shutdownGracefully(quietPeriod, timeout, unit);
    }

    @Override
    public void shutdown() {
      VirtualThreadEventExecutorGroup.this.shutdown();
    }

    @Override
    public Future<?> terminationFuture() {
      return termination;
    }

    @Override
    public boolean isShuttingDown() {
      return shuttingDown;
    }

    @Override
    public boolean isShutdown() {
      return closed;
    }

    @Override
    public boolean isTerminated() {
      return termination.isDone();
    }
  }
}
