package io.eddy.internal.loop;

import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.util.concurrent.EventExecutor;
import org.jspecify.annotations.Nullable;

/** What flow control needs of a channel's loop. Only that loop's thread may change its state. */
public interface ChannelLoop {
  EventExecutor executor();

  /** What incidents call the loop. */
  String name();

  Account account();

  LoopMeter meter();

  /** The time at which the current phase of the turn began, which costs no clock read. */
  long turnTime();

  // Joining flushes

  /** Whether more work waits in the current batch, so that a flush should wait for its end. */
  boolean isJoiningFlushes();

  /** More messages will follow the one about to be handled. Pair it with {@link #endBatch}. */
  void beginBatch();

  void endBatch();

  void deferFlush(Runnable flush);

  /** Does nothing while a batch is open, as it is around the reads of a nested channel. */
  void flushDeferred();

  // Who causes a write

  /** The channel whose input is being handled. Writes are attributed to it, for backpressure. */
  @Nullable BaseChannel reader();

  /**
   * Returns the previous reader, for the caller to restore. Calls nest, since a child's input is
   * delivered while its parent's is being handled.
   */
  @Nullable BaseChannel swapReader(@Nullable BaseChannel next);

  /** Runs an action whose writes are attributed to no reader. */
  default void apartFromRead(Runnable action) {
    BaseChannel interrupted = swapReader(null);
    try {
      action.run();
    } finally {
      swapReader(interrupted);
    }
  }

  // Residents

  /** Returns the slot to give to {@link #dismiss}. */
  int admit(Resident resident);

  void dismiss(int slot);

  /** A channel that has left is telling its handlers so; null when it has finished. */
  void departing(@Nullable BaseChannel channel);

  /** Whether the loop has begun to close its channels. */
  boolean isClosing();

  /** A closed channel has sent some more, which a shutdown without a timeout waits for. */
  void closingProgressed();
}
