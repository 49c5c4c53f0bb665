package io.eddy.handler.codec.http2;

import io.eddy.channel.ChannelHandlerContext;

/** The flow-control windows of one direction: the connection's, as stream 0, and each stream's. */
public interface Http2FlowController {
  void channelHandlerContext(ChannelHandlerContext ctx) throws Http2Exception;

  /** Applies SETTINGS_INITIAL_WINDOW_SIZE, to open streams too. The connection's window stays. */
  void initialWindowSize(int size) throws Http2Exception;

  int initialWindowSize();

  /** How much more data may be sent. It can be negative. */
  int windowSize(Http2Stream stream);

  void incrementWindowSize(Http2Stream stream, int delta) throws Http2Exception;
}
