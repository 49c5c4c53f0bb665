package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/** Starts a new thread for each task. Any thread may call it. */
public final class ThreadPerTaskExecutor implements Executor {
  private final ThreadFactory threadFactory;

  public ThreadPerTaskExecutor(ThreadFactory threadFactory) {
    this.threadFactory = requireNonNull(threadFactory, "threadFactory");
  }

  @Override
  public void execute(Runnable task) {
    requireNonNull(threadFactory.newThread(task), "The ThreadFactory returned no thread").start();
  }
}
