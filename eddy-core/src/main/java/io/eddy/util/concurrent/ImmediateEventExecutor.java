package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.internal.Everlasting;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/**
 * Runs each task on the thread that submits it. Deeply nested tasks wait for the outer ones to
 * return, so the stack stays shallow. It has no timers, and cannot be shut down. Any thread may
 * call it.
 */
public final class ImmediateEventExecutor extends AbstractEventExecutor implements Everlasting {
  public static final ImmediateEventExecutor INSTANCE = new ImmediateEventExecutor();

  private ImmediateEventExecutor() {
    super(null);
  }

  @Override
  public void execute(Runnable task) {
    Trampoline.run(requireNonNull(task, "task"));
  }

  @Override
  public boolean inEventLoop(Thread thread) {
    return true;
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    throw noTimers();
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    throw noTimers();
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long delay, long period, TimeUnit unit) {
    throw noTimers();
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long delay, long pause, TimeUnit unit) {
    throw noTimers();
  }

  private static UnsupportedOperationException noTimers() {
    return new UnsupportedOperationException(
        "ImmediateEventExecutor has no thread to run timers on. Use a loop or GlobalEventExecutor.");
  }
}
