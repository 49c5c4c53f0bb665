package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import java.io.Closeable;

/** Cuts bytes into frames. It checks each frame's form, and knows nothing of streams' states. */
public interface Http2FrameReader extends Closeable {
  /** The limits that this end has announced. */
  interface Configuration {
    Http2HeadersDecoder.Configuration headersConfiguration();

    Http2FrameSizePolicy frameSizePolicy();
  }

  /**
   * Consumes the whole frames of {@code input}, and leaves the rest for a later call. HEADERS are
   * whole once their last CONTINUATION is. The frame that causes a stream error is consumed.
   */
  void readFrame(ChannelHandlerContext ctx, ByteBuf input, Http2FrameListener listener)
      throws Http2Exception;

  Configuration configuration();

  @Override
  void close();
}
