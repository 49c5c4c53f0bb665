package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A thread that removes its {@link FastThreadLocal} values when the task that it was given ends.
 * Those variables are equally fast on any other thread. Any thread may call it.
 */
public class FastThreadLocalThread extends Thread {
  public FastThreadLocalThread() {}

  public FastThreadLocalThread(Runnable task) {
    this(null, task);
  }

  public FastThreadLocalThread(String name) {
    super(name);
  }

  public FastThreadLocalThread(Runnable task, String name) {
    this(null, task, name);
  }

  public FastThreadLocalThread(@Nullable ThreadGroup group, Runnable task) {
    super(group, requireNonNull(task, "task"));
  }

  public FastThreadLocalThread(@Nullable ThreadGroup group, Runnable task, String name) {
    this(group, task, name, 0);
  }

  public FastThreadLocalThread(
      @Nullable ThreadGroup group, Runnable task, String name, long stackSize) {
    super(group, requireNonNull(task, "task"), name, stackSize);
  }

  @Override
  public void run() {
    try {
      super.run();
    } finally {
      FastThreadLocal.removeAll();
    }
  }

  /** For tools that look for blocking calls: whether this thread may make them. Default: false. */
  public boolean permitBlockingCalls() {
    return false;
  }
}
