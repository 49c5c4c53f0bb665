package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** The windows for data that this end receives. */
public interface Http2LocalFlowController extends Http2FlowController {
  /** Where it writes WINDOW_UPDATE frames. */
  Http2LocalFlowController frameWriter(Http2FrameWriter writer);

  /** The decoder calls this for every DATA frame, with a null stream if it drops the frame. */
  void receiveFlowControlledFrame(
      @Nullable Http2Stream stream, ByteBuf data, int padding, boolean endOfStream)
      throws Http2Exception;

  /**
   * Says that the program has finished with received bytes. Returns whether that wrote a frame,
   * which the caller then flushes. A closed stream's bytes have all been given back already.
   */
  boolean consumeBytes(@Nullable Http2Stream stream, int count) throws Http2Exception;

  /** How many of the stream's received bytes have yet to be given to {@link #consumeBytes}. */
  int unconsumedBytes(Http2Stream stream);

  /** The size to which this window is reopened. */
  int initialWindowSize(Http2Stream stream);
}
