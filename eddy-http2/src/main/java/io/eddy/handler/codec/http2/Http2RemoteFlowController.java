package io.eddy.handler.codec.http2;

import io.eddy.channel.ChannelHandlerContext;
import org.jspecify.annotations.Nullable;

/** The windows for data that this end sends, and the writes that wait for them. */
public interface Http2RemoteFlowController extends Http2FlowController {
  /** A write that waits its turn. It ends with either {@link #writeComplete} or {@link #error}. */
  interface FlowControlled {
    /** How much window the rest of it needs. */
    int size();

    /** Writes what fits, and so lowers its size. */
    void write(ChannelHandlerContext ctx, int allowedBytes);

    /** Called once all of it has been handed to the channel, which may not have sent it yet. */
    void writeComplete();

    /**
     * Called in place of {@link #writeComplete} if its stream closes first. It must release what it
     * holds.
     */
    void error(ChannelHandlerContext ctx, Throwable cause);

    /** Returns whether it has taken over the write that follows it. */
    boolean merge(ChannelHandlerContext ctx, FlowControlled next);
  }

  /** Hears when {@link #isWritable} changes. */
  interface Listener {
    /**
     * Called on the loop. Ask {@link Http2RemoteFlowController#isWritable} which way it changed.
     */
    void writabilityChanged(Http2Stream stream);
  }

  @Nullable ChannelHandlerContext channelHandlerContext();

  /**
   * Queues a write behind the stream's others, until {@link #writePendingBytes} finds room for it.
   */
  void addFlowControlled(Http2Stream stream, FlowControlled write);

  /** Whether the stream has a write queued. */
  boolean hasFlowControlled(Http2Stream stream);

  /** Writes what the windows and the channel's writability allow. A flush calls it. */
  void writePendingBytes() throws Http2Exception;

  /** Sets the one listener for changes of writability, or none with null. */
  void listener(@Nullable Listener listener);

  /** Whether both windows have room beyond what waits, and the channel is writable. */
  boolean isWritable(Http2Stream stream);

  /** Updates the streams' writability after the channel's has changed. The handler calls it. */
  void channelWritabilityChanged() throws Http2Exception;

  /** Notes a priority that the peer has sent. Eddy's own distributor ignores it. */
  void updateDependencyTree(int childStreamId, int parentStreamId, short weight, boolean exclusive);
}
