package io.eddy.handler.codec.http2;

import io.eddy.channel.Channel;

/**
 * One stream as a channel, on its connection's loop. It reads and writes {@link Http2HeadersFrame}s
 * and {@link Http2DataFrame}s, and closes when the stream has ended both ways. Closing it sooner
 * sends what was written, and then resets the stream.
 */
public interface Http2StreamChannel extends Channel {
  Http2FrameStream stream();
}
