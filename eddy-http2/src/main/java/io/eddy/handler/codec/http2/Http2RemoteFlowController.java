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

    void writeComplete();

    /** It must release what it holds. */
    void error(ChannelHandlerContext ctx, Throwable cause);

    /** Returns whether it has taken over the write that follows it. */
    boolean merge(ChannelHandlerContext ctx, FlowControlled next);
  }

  /** Hears when {@link #isWritable} changes. */
  interface Listener {
    void writabilityChanged(Http2Stream stream);
  }

  @Nullable ChannelHandlerContext channelHandlerContext();

  void addFlowControlled(Http2Stream stream, FlowControlled write);

  boolean hasFlowControlled(Http2Stream stream);

  /** Writes what the windows and the channel's writability allow. A flush calls it. */
  void writePendingBytes() throws Http2Exception;

  void listener(@Nullable Listener listener);

  /** Whether both windows have room beyond what waits, and the channel is writable. */
  boolean isWritable(Http2Stream stream);

  void channelWritabilityChanged() throws Http2Exception;

  void updateDependencyTree(int childStreamId, int parentStreamId, short weight, boolean exclusive);
}
