package io.eddy.handler.codec.http2;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A base for the frames of one stream. One thread at a time may use one. */
public abstract class AbstractHttp2StreamFrame implements Http2StreamFrame {
  private @Nullable Http2FrameStream stream;

  public AbstractHttp2StreamFrame() {}

  @Override
  public AbstractHttp2StreamFrame stream(@Nullable Http2FrameStream next) {
    stream = next;
    return this;
  }

  @Override
  public @Nullable Http2FrameStream stream() {
    return stream;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Http2StreamFrame frame && Objects.equals(stream, frame.stream());
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(stream);
  }
}
