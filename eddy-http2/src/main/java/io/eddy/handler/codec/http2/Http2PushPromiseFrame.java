package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** A request that a server promises to answer on another stream. */
public interface Http2PushPromiseFrame extends Http2StreamFrame {
  /** Sets the new stream on which the response will be written. */
  Http2StreamFrame pushStream(Http2FrameStream stream);

  @Nullable Http2FrameStream pushStream();

  Http2Headers http2Headers();

  int padding();

  int promisedStreamId();

  @Override
  Http2PushPromiseFrame stream(@Nullable Http2FrameStream stream);
}
