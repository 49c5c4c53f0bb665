package io.eddy.util.concurrent;

import io.eddy.util.internal.Log;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Builds {@code submit} and the {@code invoke} methods on {@code execute}. Any thread may call it.
 */
public abstract class AbstractEventExecutor extends AbstractExecutorService
    implements EventExecutor {
  private static final Log LOG = new Log(AbstractEventExecutor.class);

  /** A task that does not wake a sleeping loop. It runs, in order, when something else does. */
  public interface LazyRunnable extends Runnable {}

  private final @Nullable EventExecutorGroup parent;

  protected AbstractEventExecutor() {
    this(null);
  }

  protected AbstractEventExecutor(@Nullable EventExecutorGroup parent) {
    this.parent = parent;
  }

  /** Runs a task, and lets what it throws pass. */
  protected static void runTask(Runnable task) {
    task.run();
  }

  /** Runs a task, and logs whatever it throws. */
  protected static void safeExecute(Runnable task) {
    try {
      task.run();
    } catch (Throwable failure) {
      LOG.warn("The task " + task.getClass().getName() + " threw", failure);
    }
  }

  /** Executes the task as a {@link LazyRunnable}. */
  public void lazyExecute(Runnable task) {
    execute((LazyRunnable) task::run);
  }

  @Override
  public @Nullable EventExecutorGroup parent() {
    return parent;
  }

  @Override
  public EventExecutor next() {
    return this;
  }

  @Override
  public Iterator<EventExecutor> iterator() {
    return List.<EventExecutor>of(this).iterator();
  }

  @Override
  public Future<?> submit(Runnable task) {
    return (Future<?>) super.submit(task);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return (Future<T>) super.submit(task, result);
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return (Future<T>) super.submit(task);
  }

  @Override
  protected final <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    return newTaskFor(Executors.callable(task, result));
  }

  @Override
  protected final <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return new PromiseTask<>(this, task);
  }

  // invokeAll waits on the futures, which refuse to deadlock. invokeAny waits on a queue instead.

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    checkMayBlock();
    return super.invokeAny(tasks);
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    checkMayBlock();
    return super.invokeAny(tasks, timeout, unit);
  }

  private void checkMayBlock() {
    if (this instanceof OrderedEventExecutor && inEventLoop()) {
      throw BlockingOperationException.onCurrentThread();
    }
  }
}
