package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;

/** A listener that ignores every frame, and reopens the window for all data. */
public class Http2FrameAdapter extends IgnoringFrameListener {
  public Http2FrameAdapter() {}

  @Override
  public void onUnknownFrame(
      ChannelHandlerContext ctx, byte frameType, int streamId, Http2Flags flags, ByteBuf payload) {}
}
