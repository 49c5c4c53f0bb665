package io.eddy.util.concurrent;

/** A view of an executor's thread that cannot change it. Any thread may call it. */
public interface ThreadProperties {
  Thread.State state();

  int priority();

  boolean isInterrupted();

  boolean isDaemon();

  String name();

  long id();

  StackTraceElement[] stackTrace();

  boolean isAlive();
}
