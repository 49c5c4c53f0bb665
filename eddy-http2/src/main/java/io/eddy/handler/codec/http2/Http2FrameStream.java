package io.eddy.handler.codec.http2;

/** Names a stream in frames. Get a new one from {@link Http2ChannelDuplexHandler#newStream}. */
public interface Http2FrameStream {
  /** It is -1 until the first headers of a new stream have been written. */
  int id();

  Http2Stream.State state();
}
