package io.eddy.handler.codec;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A decoder that reads as if all the input had come. Reaching for a byte that has not ends {@code
 * decode} with an {@link Error}, and it runs again, from the last {@link #checkpoint()}, when more
 * has. So take checkpoints in long messages, and check a length before allocating for it.
 *
 * <p>Only its channel's executor may call it. The buffer is lent for one call, and its {@code
 * readableBytes()} is boundless: {@link #actualReadableBytes()} tells what is there.
 *
 * @param <S> the states between checkpoints, or {@link Void}
 */
public abstract class ReplayingDecoder<S> extends ByteToMessageDecoder {
  private static final class Shortage extends Error {
    private static final long serialVersionUID = 1;

    Shortage() {
      super("A ReplayingDecoder needs more input. Let this error pass.", null, false, false);
    }
  }

  private static final int NO_MARK = Integer.MIN_VALUE;

  /** A mark cannot be cleared, so without a limit a forgotten one would keep all later input. */
  private static final int MAX_MARKED_BYTES = 64 << 10;

  private final Shortage shortage = new Shortage();
  private @Nullable S state;
  private boolean changedState;

  /** What {@code decode} is reading, while it runs. */
  private @Nullable ByteBuf view;

  /**
   * The reader's mark, from the reader index: indices change when the input moves between calls.
   */
  private int markOffset = NO_MARK;

  private int checkpoint;

  /** The internal buffer's reader index, when it last agreed with the view's. */
  private int agreedIndex;

  protected ReplayingDecoder() {}

  protected ReplayingDecoder(@Nullable S initialState) {
    state = initialState;
  }

  /**
   * Marks the bytes so far as consumed: if input runs out, {@code decode} starts again from here. A
   * reader's mark survives only while it is at most 64 KiB behind.
   */
  protected void checkpoint() {
    checkpoint = internalBuffer().readerIndex();
  }

  /**
   * Takes a {@link #checkpoint() checkpoint}, and sets the state in which {@code decode} goes on
   * from it.
   */
  protected void checkpoint(S next) {
    checkpoint();
    state(next);
  }

  /** The state that was last set, which a replay does not undo. */
  protected @Nullable S state() {
    return state;
  }

  /** Sets the state without a checkpoint, and returns the one before. */
  protected @Nullable S state(S next) {
    S previous = state;
    state = next;
    return previous;
  }

  @Override
  protected ByteBuf internalBuffer() {
    ByteBuf input = super.internalBuffer();
    if (view == null) return input;
    // A subclass may read through either.
    if (input.readerIndex() != agreedIndex) view.readerIndex(input.readerIndex());
    agreedIndex = view.readerIndex();
    return input.readerIndex(agreedIndex);
  }

  @Override
  final void runDecode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    attempt(ctx, in, out, false);
  }

  @Override
  final void runDecodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    attempt(ctx, in, out, true);
  }

  private void attempt(ChannelHandlerContext ctx, ByteBuf in, List<Object> out, boolean last)
      throws Exception {
    S before = state;
    int start = in.readerIndex();
    checkpoint = agreedIndex = start;
    ByteBuf unfinished = BufferInternals.unfinished(in, shortage, last, start + markOffset);
    view = unfinished;
    boolean starved = false;
    try {
      if (last) decodeLast(ctx, unfinished, out);
      else decode(ctx, unfinished, out);
    } catch (Shortage _) {
      starved = true;
      agreedIndex = in.readerIndex();
      unfinished.readerIndex(checkpoint);
    } finally {
      int end = internalBuffer().readerIndex();
      changedState = end == start && !starved && !Objects.equals(state, before);
      view = null;
      carryMark(BufferInternals.markOf(unfinished), end);
    }
  }

  private void carryMark(int mark, int readerIndex) {
    boolean lasts = mark >= 0 && readerIndex - mark <= MAX_MARKED_BYTES;
    markOffset = lasts ? mark - readerIndex : NO_MARK;
    keepConsumed(lasts ? Math.max(0, -markOffset) : 0);
  }

  @Override
  final boolean changedState() {
    boolean changed = changedState;
    changedState = false;
    return changed;
  }
}
