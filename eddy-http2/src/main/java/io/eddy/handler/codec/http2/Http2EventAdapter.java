package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;

/** An {@link Http2FrameAdapter} and an {@link Http2ConnectionAdapter} in one. */
public class Http2EventAdapter extends IgnoringFrameListener implements Http2Connection.Listener {
  public Http2EventAdapter() {}

  @Override
  public void onStreamAdded(Http2Stream stream) {}

  @Override
  public void onStreamActive(Http2Stream stream) {}

  @Override
  public void onStreamHalfClosed(Http2Stream stream) {}

  @Override
  public void onStreamClosed(Http2Stream stream) {}

  @Override
  public void onStreamRemoved(Http2Stream stream) {}

  @Override
  public void onGoAwaySent(int lastStreamId, long errorCode, ByteBuf debugData) {}

  @Override
  public void onGoAwayReceived(int lastStreamId, long errorCode, ByteBuf debugData) {}
}
