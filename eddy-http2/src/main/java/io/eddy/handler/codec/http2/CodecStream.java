package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** A stream as an {@link Http2FrameCodec} knows it. Other threads may ask for its id and state. */
final class CodecStream implements Http2FrameStream {
  private static final int NO_ID = -1;

  // The loop writes these without a fence, so other threads may see them late.
  int id = NO_ID;

  /** Null until the connection has the stream, which may wait for room after it has an id. */
  @Nullable ConnectionStream stream;

  @Nullable StreamChannel channel;

  boolean hasId() {
    return id != NO_ID;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public Http2Stream.State state() {
    Http2Stream known = stream;
    return known == null ? Http2Stream.State.IDLE : known.state();
  }

  @Override
  public String toString() {
    return String.valueOf(id);
  }
}
