package io.eddy.internal.flow;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.pipeline.BaseChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a handler may ask of its channel's flow control, from its own executor. The defaults are for
 * a channel that has no loop to pace.
 */
public interface Flow {
  static Flow of(Channel channel) {
    return QueuedChannel.flowOf(channel);
  }

  /**
   * Whether a message that is fired from one context, even a removed one, would come to another.
   */
  static boolean leadsTo(ChannelHandlerContext from, ChannelHandlerContext to) {
    return BaseChannel.leadsTo(from, to);
  }

  // Writes

  /** Why the channel would fail a write now, or null if it would queue it. */
  @Nullable Throwable refusal();

  /**
   * Charges a write that the handler queues behind another. It does not make the channel
   * unwritable, since the handler may be waiting for the opposite.
   */
  Charge queueBehind(Object message);

  /**
   * Charges a write that waits for something else, such as a handshake. It counts towards
   * writability and never pauses this channel. The keeper gets the charge before handlers re-enter.
   */
  void queueUntilInput(Object message, Consumer<Charge> keeper);

  /**
   * For an encoder: writes a copy of some bytes and then {@code rest}, which it takes over, as one
   * message. Returns false, having done nothing, unless a stream of bytes comes next.
   */
  default boolean writeLeading(
      ChannelHandlerContext ctx, byte[] head, int length, ByteBuf rest, ChannelPromise promise) {
    return false;
  }

  /**
   * Starts to count the writes that the handler keeps for one of its streams. Returns null if the
   * channel has no budget, or the caller is not its loop.
   */
  default @Nullable StreamBacklog newStreamBacklog(
      String name, Consumer<ChannelEvictedException> evicted) {
    return null;
  }

  /**
   * Lets a handler finish its writes before the loop's shutdown closes the channel. It is given a
   * task to run on the loop when it has.
   */
  default void beforeShutdown(Consumer<Runnable> finisher) {}

  /** How many bytes, or messages, have left the channel. */
  long sent();

  /**
   * Lets a handler write, without flushing, just before the output ends, even if no close has
   * passed through it. It may be asked more than once.
   */
  default void beforeOutputEnds(ChannelHandlerContext ctx, Runnable lastWrites) {}

  /** Whether the program has said how long a close is to wait. */
  boolean hasCloseTimeout();

  /** How long a handler may keep a close waiting without progress. */
  long heldCloseNanos();

  /** Logs that a close gives up on writes, and returns the cause to fail them with. */
  Throwable reportLoss(String why);

  /** Closes now, with or without the queued writes, for a deadline that the program set. */
  default void giveUp(String why) {}

  /** Whether the budget is under pressure. */
  boolean isShortOfMemory();

  /** Runs an action whose writes are no reply to the read under way, so they never pause it. */
  default void apartFromRead(Runnable action) {
    action.run();
  }

  // Input

  /** Fires a message that others will follow at once, so that flushes can wait for them. */
  default void fireWithMoreToCome(ChannelHandlerContext ctx, Object message) {
    ctx.fireChannelRead(message);
  }

  /** Joins flushes until {@link #endBatch}, which must follow, because more input is at hand. */
  default void beginBatch() {}

  default void endBatch() {}

  /** A new charge, of nothing so far, for input that the handler keeps. */
  HeldInput heldInput();

  /** Stops input until the result is run. That may be done once. */
  default Runnable pauseReads() {
    return () -> {};
  }

  /** Keeps the end of input back, behind messages that the handler has yet to pass on. */
  default Runnable delayEnd() {
    return () -> {};
  }

  /** Whether reading is paused to save memory. A lack of input then does not mean an idle peer. */
  default boolean isPaused() {
    return false;
  }

  /** Whether replies have piled up so far that a decoder should keep further requests back. */
  default boolean isBehind() {
    return false;
  }

  /** Runs the action, on any thread, once that is no longer so. */
  default void whenCaughtUp(Runnable action) {
    action.run();
  }
}
