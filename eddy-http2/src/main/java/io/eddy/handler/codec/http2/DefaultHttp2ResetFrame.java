package io.eddy.handler.codec.http2;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2ResetFrame}. */
public final class DefaultHttp2ResetFrame extends AbstractHttp2StreamFrame
    implements Http2ResetFrame {
  private final long errorCode;

  public DefaultHttp2ResetFrame(Http2Error error) {
    this(error.code());
  }

  public DefaultHttp2ResetFrame(long errorCode) {
    this.errorCode = errorCode;
  }

  @Override
  public String name() {
    return "RST_STREAM";
  }

  @Override
  public DefaultHttp2ResetFrame stream(@Nullable Http2FrameStream stream) {
    super.stream(stream);
    return this;
  }

  @Override
  public long errorCode() {
    return errorCode;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2ResetFrame that
        && super.equals(other)
        && errorCode == that.errorCode;
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), errorCode);
  }

  @Override
  public String toString() {
    return "DefaultHttp2ResetFrame(stream=%s, errorCode=%s)".formatted(stream(), errorCode);
  }
}
