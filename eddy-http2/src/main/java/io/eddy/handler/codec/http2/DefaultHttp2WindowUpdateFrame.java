package io.eddy.handler.codec.http2;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2WindowUpdateFrame}. */
public class DefaultHttp2WindowUpdateFrame extends AbstractHttp2StreamFrame
    implements Http2WindowUpdateFrame {
  private final int windowUpdateIncrement;

  public DefaultHttp2WindowUpdateFrame(int increment) {
    windowUpdateIncrement = increment;
  }

  @Override
  public String name() {
    return "WINDOW_UPDATE";
  }

  @Override
  public DefaultHttp2WindowUpdateFrame stream(@Nullable Http2FrameStream stream) {
    super.stream(stream);
    return this;
  }

  @Override
  public int windowSizeIncrement() {
    return windowUpdateIncrement;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2WindowUpdateFrame that
        && super.equals(other)
        && windowUpdateIncrement == that.windowUpdateIncrement;
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), windowUpdateIncrement);
  }

  @Override
  public String toString() {
    return "DefaultHttp2WindowUpdateFrame(stream=%s, windowUpdateIncrement=%s)"
        .formatted(stream(), windowUpdateIncrement);
  }
}
