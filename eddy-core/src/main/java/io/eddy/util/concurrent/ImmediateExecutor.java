package io.eddy.util.concurrent;

import java.util.concurrent.Executor;

/** Runs each task at once, on the thread that submits it. Any thread may call it. */
public final class ImmediateExecutor implements Executor {
  public static final ImmediateExecutor INSTANCE = new ImmediateExecutor();

  private ImmediateExecutor() {}

  @Override
  public void execute(Runnable task) {
    task.run();
  }
}
