package io.eddy.channel.pool;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.Checks;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A pool that lends a limited number of channels. Further acquires wait their turn, in order. Any
 * thread may call it.
 */
public class FixedChannelPool extends SimpleChannelPool {
  /** What happens to an acquire that has waited for the timeout. */
  public enum AcquireTimeoutAction {
    /** It gets a channel beyond the limit. */
    NEW,
    /** It fails with a {@link TimeoutException}. */
    FAIL
  }

  private final @Nullable AcquireTimeoutAction onTimeout;
  private final long timeoutMillis;
  private final int maxConnections;
  private final int maxPendingAcquires;

  // Guarded by this. Promises are completed outside the lock, since listeners call back in.
  private final SequencedSet<Promise<Channel>> waiting = new LinkedHashSet<>();
  private int lent;
  private boolean closed;

  public FixedChannelPool(Bootstrap bootstrap, ChannelPoolHandler handler, int maxConnections) {
    this(bootstrap, handler, maxConnections, Integer.MAX_VALUE);
  }

  public FixedChannelPool(
      Bootstrap bootstrap, ChannelPoolHandler handler, int maxConnections, int maxPendingAcquires) {
    this(
        bootstrap,
        handler,
        ChannelHealthChecker.ACTIVE,
        null,
        -1,
        maxConnections,
        maxPendingAcquires);
  }

  public FixedChannelPool(
      Bootstrap bootstrap,
      ChannelPoolHandler handler,
      ChannelHealthChecker health,
      @Nullable AcquireTimeoutAction action,
      long acquireTimeoutMillis,
      int maxConnections,
      int maxPendingAcquires) {
    this(
        bootstrap,
        handler,
        health,
        action,
        acquireTimeoutMillis,
        maxConnections,
        maxPendingAcquires,
        true);
  }

  public FixedChannelPool(
      Bootstrap bootstrap,
      ChannelPoolHandler handler,
      ChannelHealthChecker health,
      @Nullable AcquireTimeoutAction action,
      long acquireTimeoutMillis,
      int maxConnections,
      int maxPendingAcquires,
      boolean releaseHealthCheck) {
    this(
        bootstrap,
        handler,
        health,
        action,
        acquireTimeoutMillis,
        maxConnections,
        maxPendingAcquires,
        releaseHealthCheck,
        true);
  }

  /** A null action with a timeout of -1 means that an acquire waits without limit. */
  public FixedChannelPool(
      Bootstrap bootstrap,
      ChannelPoolHandler handler,
      ChannelHealthChecker health,
      @Nullable AcquireTimeoutAction action,
      long acquireTimeoutMillis,
      int maxConnections,
      int maxPendingAcquires,
      boolean releaseHealthCheck,
      boolean lastRecentUsed) {
    super(bootstrap, handler, health, releaseHealthCheck, lastRecentUsed);
    if (action == null && acquireTimeoutMillis != -1)
      throw new IllegalArgumentException("An acquire timeout needs an action");
    this.onTimeout = action;
    this.timeoutMillis =
        action == null ? -1 : Checks.notNegative(acquireTimeoutMillis, "acquireTimeoutMillis");
    this.maxConnections = Checks.positive(maxConnections, "maxConnections");
    this.maxPendingAcquires = Checks.positive(maxPendingAcquires, "maxPendingAcquires");
  }

  /** Zero once the pool is closed. */
  public synchronized int acquiredChannelCount() {
    return closed ? 0 : lent;
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  private static IllegalStateException closedPool() {
    return new IllegalStateException("The pool is closed");
  }

  @Override
  public Future<Channel> acquire(Promise<Channel> promise) {
    RuntimeException refusal = null;
    boolean free;
    synchronized (this) {
      free = lent < maxConnections;
      if (closed) refusal = closedPool();
      else if (free) lent++;
      else if (waiting.size() < maxPendingAcquires) waiting.add(promise);
      else
        refusal =
            new IllegalStateException(
                "Too many outstanding acquires: " + maxPendingAcquires + " are waiting already");
    }
    if (refusal != null) promise.tryFailure(refusal);
    else if (free) fill(promise);
    else await(promise);
    return promise;
  }

  private void await(Promise<Channel> promise) {
    promise.addListener(_ -> stopWaiting(promise, false));
    if (onTimeout == null) return;
    try {
      Future<?> timer = group().schedule(() -> timedOut(promise), timeoutMillis, MILLISECONDS);
      promise.addListener(_ -> timer.cancel(false));
      timer.addListener(_ -> {
        if (timer.isCancelled() && stopWaiting(promise, false))
          promise.tryFailure(new RejectedExecutionException("The pool's loops have shut down"));
      });
    } catch (RejectedExecutionException ended) {
      promise.tryFailure(ended);
    }
  }

  private synchronized boolean stopWaiting(Promise<Channel> promise, boolean takeSlot) {
    boolean was = waiting.remove(promise);
    if (was && takeSlot) lent++;
    return was;
  }

  private void timedOut(Promise<Channel> promise) {
    boolean beyondLimit = onTimeout == AcquireTimeoutAction.NEW;
    if (!stopWaiting(promise, beyondLimit)) return;
    if (beyondLimit) fill(promise);
    else
      promise.tryFailure(
          new TimeoutException(
              "All "
                  + maxConnections
                  + " channels of the pool stayed in use for "
                  + timeoutMillis
                  + " ms"));
  }

  /** Finds a channel for an acquire that holds a slot. */
  private void fill(Promise<Channel> promise) {
    Future<Channel> found = super.acquire(ImmediateEventExecutor.INSTANCE.newPromise());
    found.addListener(_ -> {
      Channel channel = found.getNow();
      if (channel == null) {
        freeSlot();
        promise.tryFailure(requireNonNull(found.cause()));
      } else if (isClosed()) {
        release(channel);
        promise.tryFailure(closedPool());
      } else if (!promise.trySuccess(channel)) {
        release(channel);
      }
    });
  }

  /** After a close it closes the channel, and fails with an {@link IllegalStateException}. */
  @Override
  public Future<Void> release(Channel channel, Promise<Void> promise) {
    Promise<Void> returned = ImmediateEventExecutor.INSTANCE.newPromise();
    if (takeBack(channel, returned)) returned.addListener(_ -> freeSlot());
    returned.addListener(_ -> {
      Throwable failure = isClosed() ? closedPool() : returned.cause();
      if (failure == null) promise.trySuccess(null);
      else promise.tryFailure(failure);
    });
    return promise;
  }

  private void freeSlot() {
    Promise<Channel> next;
    synchronized (this) {
      if (waiting.isEmpty() || lent > maxConnections) {
        lent--;
        return;
      }
      next = waiting.removeFirst();
    }
    fill(next);
  }

  @Override
  public Future<Void> closeAsync() {
    List<Promise<Channel>> refused;
    synchronized (this) {
      closed = true;
      refused = List.copyOf(waiting);
      waiting.clear();
    }
    for (Promise<Channel> promise : refused) promise.tryFailure(closedPool());
    return super.closeAsync();
  }
}
