package io.eddy.internal.memory;

/** A hold on memory that a queue has yet to send or deliver. Any thread may end it, once. */
public interface Pin {
  /** The memory that is held, which other pins may share. */
  long size();

  void unpin();
}
