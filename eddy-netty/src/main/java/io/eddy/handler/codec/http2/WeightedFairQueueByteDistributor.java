package io.eddy.handler.codec.http2;

/**
 * Another name for {@link UniformStreamByteDistributor}: priorities are ignored, as RFC 9113
 * allows. Only the connection's loop may call it.
 */
public final class WeightedFairQueueByteDistributor implements StreamByteDistributor {
  private final UniformStreamByteDistributor turns;

  public WeightedFairQueueByteDistributor(Http2Connection connection) {
    turns = new UniformStreamByteDistributor(connection);
  }

  /** No state is kept for streams that only priorities name, so its limit makes no difference. */
  public WeightedFairQueueByteDistributor(Http2Connection connection, int maxStateOnlySize) {
    this(connection);
  }

  /** The least that a stream's turn allows. */
  public void allocationQuantum(int bytes) {
    turns.minAllocationChunk(bytes);
  }

  @Override
  public void updateStreamableBytes(StreamState state) {
    turns.updateStreamableBytes(state);
  }

  @Override
  public void updateDependencyTree(
      int childStreamId, int parentStreamId, short weight, boolean exclusive) {
    turns.updateDependencyTree(childStreamId, parentStreamId, weight, exclusive);
  }

  @Override
  public boolean distribute(int maxBytes, Writer writer) throws Http2Exception {
    return turns.distribute(maxBytes, writer);
  }
}
