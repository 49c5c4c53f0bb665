package io.eddy.util.concurrent;

record ThreadView(Thread thread) implements ThreadProperties {
  @Override
  public Thread.State state() {
    return thread.getState();
  }

  @Override
  public int priority() {
    return thread.getPriority();
  }

  @Override
  public boolean isInterrupted() {
    return thread.isInterrupted();
  }

  @Override
  public boolean isDaemon() {
    return thread.isDaemon();
  }

  @Override
  public String name() {
    return thread.getName();
  }

  @Override
  public long id() {
    return thread.threadId();
  }

  @Override
  public StackTraceElement[] stackTrace() {
    return thread.getStackTrace();
  }

  @Override
  public boolean isAlive() {
    return thread.isAlive();
  }
}
