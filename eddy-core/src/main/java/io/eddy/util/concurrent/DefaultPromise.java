package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Handles;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.Simulator;
import io.eddy.util.internal.Throwables;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The promise behind every future. Any thread may complete it, wait for it or listen to it.
 *
 * <p>No method that completes it or adds a listener calls another, so a subclass that wants to see
 * every failure overrides both {@link #setFailure} and {@link #tryFailure}.
 */
public class DefaultPromise<V> extends AbstractFuture<V> implements Promise<V> {
  private static final Log LOG = new Log(DefaultPromise.class);
  private static final VarHandle OUTCOME =
      Handles.field(MethodHandles.lookup(), "outcome", Object.class);
  private static final Object UNCANCELLABLE = new Object();
  private static final Object NULL_RESULT = new Object();

  private record Failure(Throwable cause) {}

  private record Several(ArrayDeque<GenericFutureListener<?>> queue) {}

  private final @Nullable EventExecutor executor;

  /** Null or UNCANCELLABLE while pending; then the result, NULL_RESULT or a Failure. */
  private volatile @Nullable Object outcome;

  // A completer writes outcome and then reads this; a listener or waiter does the reverse. Both are
  // volatile, so one side sees the other, and a promise that nobody watches never takes its lock.
  private volatile boolean watched;

  /** One listener, as most promises have, or {@link Several}. Changes are guarded by this. */
  private @Nullable Object listeners;

  private boolean notifying; // guarded by this
  private volatile boolean awaited; // set under this

  /** Makes a pending promise whose listeners will run on this executor. */
  public DefaultPromise(EventExecutor executor) {
    this.executor = requireNonNull(executor, "executor");
  }

  /** For subclasses that find their executor later. */
  protected DefaultPromise() {
    executor = null;
  }

  /** Where listeners run. */
  protected EventExecutor executor() {
    return executor != null ? executor : defaultExecutor();
  }

  /** Where listeners run if the promise was made without an executor. */
  protected EventExecutor defaultExecutor() {
    return ImmediateEventExecutor.INSTANCE;
  }

  /** Called before a thread blocks. Throws if that thread is the one to complete the promise. */
  protected void checkDeadLock() {
    EventExecutor owner = executor();
    if (owner != ImmediateEventExecutor.INSTANCE && owner.inEventLoop()) {
      throw BlockingOperationException.onCurrentThread();
    }
  }

  /** An executor that must run for a wait to end. */
  EventExecutor completer() {
    return executor();
  }

  /** Whether anyone has ever added a listener or waited. */
  protected final boolean isWatched() {
    return watched;
  }

  @Override
  public Promise<V> setSuccess(@Nullable V result) {
    if (!succeed(result)) throw new IllegalStateException("Already complete: " + this);
    return this;
  }

  @Override
  public boolean trySuccess(@Nullable V result) {
    return succeed(result);
  }

  private boolean succeed(@Nullable V result) {
    return complete(result == null ? NULL_RESULT : result);
  }

  @Override
  public Promise<V> setFailure(Throwable cause) {
    if (!fail(cause)) throw new IllegalStateException("Already complete: " + this, cause);
    return this;
  }

  @Override
  public boolean tryFailure(Throwable cause) {
    return fail(cause);
  }

  private boolean fail(Throwable cause) {
    return complete(new Failure(requireNonNull(cause, "cause")));
  }

  @Override
  public boolean setUncancellable() {
    return (outcome == null && OUTCOME.compareAndSet(this, null, UNCANCELLABLE)) || !isCancelled();
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    if (!OUTCOME.compareAndSet(this, null, Cancelled.OUTCOME)) return false;
    if (watched) announce();
    return true;
  }

  /** Timers are cancelled by the million, so the exception is made only when asked for. */
  private enum Cancelled {
    OUTCOME
  }

  private boolean complete(Object result) {
    Object seen;
    do {
      seen = outcome;
      if (isFinal(seen)) return false;
    } while (!OUTCOME.compareAndSet(this, seen, result));
    if (watched) announce();
    return true;
  }

  private static boolean isFinal(@Nullable Object outcome) {
    return outcome != null && outcome != UNCANCELLABLE;
  }

  @Override
  public boolean isDone() {
    return isFinal(outcome);
  }

  @Override
  public boolean isSuccess() {
    Object seen = outcome;
    return isFinal(seen) && !(seen instanceof Failure) && seen != Cancelled.OUTCOME;
  }

  @Override
  public boolean isCancellable() {
    return outcome == null;
  }

  @Override
  public boolean isCancelled() {
    Object seen = outcome;
    return seen == Cancelled.OUTCOME
        || (seen instanceof Failure(Throwable cause) && cause instanceof CancellationException);
  }

  @Override
  public @Nullable Throwable cause() {
    if (outcome == Cancelled.OUTCOME) {
      OUTCOME.compareAndSet(this, Cancelled.OUTCOME, new Failure(new CancellationException()));
    }
    return outcome instanceof Failure(Throwable cause) ? cause : null;
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V getNow() {
    return isSuccess() && outcome != NULL_RESULT ? (V) outcome : null;
  }

  @Override
  public Promise<V> addListener(GenericFutureListener<? extends Future<? super V>> listener) {
    listen(listener);
    return this;
  }

  private void listen(GenericFutureListener<?> listener) {
    requireNonNull(listener, "listener");
    synchronized (this) {
      if (listeners == null) listeners = listener;
      else queueOfListeners().add(listener);
      watched = true;
    }
    if (isDone()) announce();
  }

  private ArrayDeque<GenericFutureListener<?>> queueOfListeners() {
    if (listeners instanceof Several several) return several.queue;
    var queue = new ArrayDeque<GenericFutureListener<?>>(2);
    if (listeners != null) queue.add((GenericFutureListener<?>) listeners);
    listeners = new Several(queue);
    return queue;
  }

  @Override
  @SuppressWarnings("unchecked")
  public Promise<V> addListeners(GenericFutureListener<? extends Future<? super V>>... listeners) {
    for (var listener : listeners) listen(listener);
    return this;
  }

  @Override
  public Promise<V> removeListener(GenericFutureListener<? extends Future<? super V>> listener) {
    forget(listener);
    return this;
  }

  private synchronized void forget(GenericFutureListener<?> listener) {
    if (listeners != null) queueOfListeners().remove(listener);
  }

  @Override
  @SuppressWarnings("unchecked")
  public Promise<V> removeListeners(
      GenericFutureListener<? extends Future<? super V>>... listeners) {
    for (var listener : listeners) forget(listener);
    return this;
  }

  final synchronized List<GenericFutureListener<?>> currentListeners() {
    return listeners == null ? List.of() : List.copyOf(queueOfListeners());
  }

  private void announce() {
    if (awaited) wakeWaiters();
    // No lock is needed: whoever adds a listener that this misses sees the outcome, and announces.
    if (listeners == null) return;
    EventExecutor owner = executor();
    Essential tell = this::tellListeners;
    // A long chain goes on as a task, so that the loop gets to its other work meanwhile.
    if ((owner.inEventLoop() && !Trampoline.isDeep()) || !Essential.offer(owner, tell))
      Trampoline.run(tell);
  }

  private synchronized void wakeWaiters() {
    notifyAll();
  }

  @SuppressWarnings("unchecked")
  private void tellListeners() {
    GenericFutureListener<?> listener;
    synchronized (this) {
      if (notifying) return; // The run under way takes late listeners too, which keeps the order.
      listener = takeListener();
    }
    for (; listener != null; listener = nextListener()) {
      try {
        ((GenericFutureListener<Future<V>>) listener).operationComplete(this);
      } catch (Throwable failure) {
        LOG.warn("The listener " + listener.getClass().getName() + " threw", failure);
      }
    }
  }

  private synchronized @Nullable GenericFutureListener<?> nextListener() {
    return takeListener();
  }

  private @Nullable GenericFutureListener<?> takeListener() {
    GenericFutureListener<?> next =
        listeners instanceof Several several
            ? several.queue.poll()
            : (GenericFutureListener<?>) listeners;
    if (next == null || next == listeners) listeners = null;
    notifying = next != null;
    return next;
  }

  @Override
  public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
    return waitFor(unit.toNanos(timeout));
  }

  @Override
  public boolean await(long timeoutMillis) throws InterruptedException {
    return waitFor(MILLISECONDS.toNanos(timeoutMillis));
  }

  private boolean waitFor(long nanos) throws InterruptedException {
    if (isDone()) return true;
    if (nanos <= 0) return false;
    checkDeadLock();
    watched = true;
    if (Simulator.current() != null) {
      Trampoline.setAsideFor(() -> Simulator.tryAwait(this::isDone, nanos));
      if (!isDone() && Thread.interrupted()) throw new InterruptedException();
      return isDone();
    }
    if (completer() instanceof Simulator.Stepped simulated) simulated.checkUsable();
    long start = System.nanoTime();
    synchronized (this) {
      awaited = true;
      for (long left = nanos; !isDone(); left = nanos - (System.nanoTime() - start)) {
        if (left <= 0) return false;
        if (nanos == Long.MAX_VALUE) wait();
        else NANOSECONDS.timedWait(this, left);
      }
    }
    return true;
  }

  @Override
  public boolean awaitUninterruptibly(long timeout, TimeUnit unit) {
    return waitThroughInterrupts(unit.toNanos(timeout));
  }

  @Override
  public boolean awaitUninterruptibly(long timeoutMillis) {
    return waitThroughInterrupts(MILLISECONDS.toNanos(timeoutMillis));
  }

  private boolean waitThroughInterrupts(long timeoutNanos) {
    long nanos = Math.max(0, timeoutNanos);
    long start = System.nanoTime();
    boolean interrupted = false;
    try {
      for (long left = nanos; ; left = nanos - (System.nanoTime() - start)) {
        try {
          return waitFor(left);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) Thread.currentThread().interrupt();
    }
  }

  @Override
  public Promise<V> await() throws InterruptedException {
    waitFor(Long.MAX_VALUE);
    return this;
  }

  @Override
  public Promise<V> awaitUninterruptibly() {
    waitThroughInterrupts(Long.MAX_VALUE);
    return this;
  }

  @Override
  public Promise<V> sync() throws InterruptedException {
    await();
    return rethrowFailure();
  }

  @Override
  public Promise<V> syncUninterruptibly() {
    awaitUninterruptibly();
    return rethrowFailure();
  }

  private Promise<V> rethrowFailure() {
    Throwable cause = cause();
    if (cause != null) throw Throwables.sneak(cause);
    return this;
  }

  @Override
  public String toString() {
    String state =
        switch (outcome) {
          case Failure(Throwable cause) -> "failure: " + cause;
          case Cancelled _ -> "cancelled";
          case null, default -> isDone() ? "success" : "incomplete";
        };
    return getClass().getSimpleName() + '@' + Integer.toHexString(hashCode()) + '(' + state + ')';
  }
}
