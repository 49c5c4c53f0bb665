package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;

/** A listener that ignores every change of a connection. */
public class Http2ConnectionAdapter implements Http2Connection.Listener {
  public Http2ConnectionAdapter() {}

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
