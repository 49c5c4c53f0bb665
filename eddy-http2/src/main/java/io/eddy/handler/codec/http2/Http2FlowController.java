package io.eddy.handler.codec.http2;

import io.eddy.channel.ChannelHandlerContext;

/** The flow-control windows of one direction: the connection's, as stream 0, and each stream's. */
public interface Http2FlowController {
  /** Sets the context that frames are written to. The handler calls this as it joins a pipeline. */
  void channelHandlerContext(ChannelHandlerContext ctx) throws Http2Exception;

  /** Applies SETTINGS_INITIAL_WINDOW_SIZE, to open streams too. The connection's window stays. */
  void initialWindowSize(int size) throws Http2Exception;

  int initialWindowSize();

  /** How much more data may be sent. It can be negative. */
  int windowSize(Http2Stream stream);

  /**
   * Enlarges a stream's window, or for stream 0 the connection's. For data that is sent, this
   * applies the peer's WINDOW_UPDATE. For data that is received, it writes one, without a flush.
   */
  void incrementWindowSize(Http2Stream stream, int delta) throws Http2Exception;
}
