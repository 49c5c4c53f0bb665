package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** Gives streams turns of equal size, in a circle. It ignores priorities, as RFC 9113 allows. */
public final class UniformStreamByteDistributor implements StreamByteDistributor {
  /** A stream's place in the ring of those that can send. One that is not in it links to itself. */
  private static final class Turn {
    final @Nullable StreamState state;
    Turn previous = this;
    Turn next = this;

    Turn(@Nullable StreamState state) {
      this.state = state;
    }
  }

  private final Http2Connection.PropertyKey key;
  private final Turn ring = new Turn(null);
  private int waiting;
  private int smallestTurn = 1024;

  public UniformStreamByteDistributor(Http2Connection connection) {
    key = connection.newKey();
  }

  /** The least that a turn allows, so that many streams do not mean tiny frames. Default: 1,024. */
  public void minAllocationChunk(int bytes) {
    smallestTurn = Checks.positive(bytes, "minAllocationChunk");
  }

  @Override
  public void updateStreamableBytes(StreamState state) {
    Turn turn = state.stream().getProperty(key);
    if (Http2CodecUtil.streamableBytes(state) == 0) {
      if (turn != null) leave(turn);
      return;
    }
    if (turn == null) {
      turn = new Turn(state);
      state.stream().setProperty(key, turn);
    }
    if (turn.next != turn) return;
    turn.previous = ring.previous;
    turn.next = ring;
    ring.previous = ring.previous.next = turn;
    waiting++;
  }

  private void leave(Turn turn) {
    if (turn.next == turn) return;
    turn.previous.next = turn.next;
    turn.next.previous = turn.previous;
    turn.previous = turn.next = turn;
    waiting--;
  }

  @Override
  public boolean distribute(int maxBytes, Writer writer) throws Http2Exception {
    int share = Math.max(smallestTurn, maxBytes / Math.max(1, waiting));
    while (maxBytes > 0 && waiting > 0) {
      StreamState state = requireNonNull(ring.next.state);
      leave(ring.next); // The write puts it at the back, if it has more.
      int count = Math.min(Math.min(share, maxBytes), Http2CodecUtil.streamableBytes(state));
      maxBytes -= count;
      writer.write(state.stream(), count);
    }
    return waiting > 0;
  }

  @Override
  public void updateDependencyTree(
      int childStreamId, int parentStreamId, short weight, boolean exclusive) {}
}
