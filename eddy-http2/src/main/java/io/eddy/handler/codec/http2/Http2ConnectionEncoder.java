package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import org.jspecify.annotations.Nullable;

/**
 * A frame writer that keeps the streams' states. Headers with a new id open a stream. Data waits
 * for a flush and for the peer's windows, and counts against the budget meanwhile.
 */
public interface Http2ConnectionEncoder extends Http2FrameWriter {
  /** Sets what closes streams and handles errors. The handler calls this as it joins a pipeline. */
  void lifecycleManager(Http2LifecycleManager manager);

  Http2Connection connection();

  Http2RemoteFlowController flowController();

  /** The writer beneath, which knows nothing of streams or windows. */
  Http2FrameWriter frameWriter();

  /** Takes the oldest settings that were sent and not yet acknowledged. */
  @Nullable Http2Settings pollSentSettings();

  /** Applies the peer's settings. */
  void remoteSettings(Http2Settings settings) throws Http2Exception;

  @Override
  ChannelFuture writeFrame(
      ChannelHandlerContext ctx,
      byte frameType,
      int streamId,
      Http2Flags flags,
      ByteBuf payload,
      ChannelPromise promise);
}
