package io.eddy.handler.codec.http2;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2PriorityFrame}. */
public final class DefaultHttp2PriorityFrame extends AbstractHttp2StreamFrame
    implements Http2PriorityFrame {
  private final int streamDependency;
  private final short weight;
  private final boolean exclusive;

  public DefaultHttp2PriorityFrame(int streamDependency, short weight, boolean exclusive) {
    this.streamDependency = streamDependency;
    this.weight = weight;
    this.exclusive = exclusive;
  }

  @Override
  public String name() {
    return "PRIORITY_FRAME";
  }

  @Override
  public DefaultHttp2PriorityFrame stream(@Nullable Http2FrameStream stream) {
    super.stream(stream);
    return this;
  }

  @Override
  public int streamDependency() {
    return streamDependency;
  }

  @Override
  public short weight() {
    return weight;
  }

  @Override
  public boolean exclusive() {
    return exclusive;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2PriorityFrame that
        && super.equals(other)
        && streamDependency == that.streamDependency
        && weight == that.weight
        && exclusive == that.exclusive;
  }

  @Override
  public int hashCode() {
    return Objects.hash(super.hashCode(), streamDependency, weight, exclusive);
  }

  @Override
  public String toString() {
    return "DefaultHttp2PriorityFrame(stream=%s, streamDependency=%s, weight=%s, exclusive=%s)"
        .formatted(stream(), streamDependency, weight, exclusive);
  }
}
