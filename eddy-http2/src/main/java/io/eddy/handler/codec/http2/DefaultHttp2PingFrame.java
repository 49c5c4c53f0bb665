package io.eddy.handler.codec.http2;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link Http2PingFrame}. */
public class DefaultHttp2PingFrame implements Http2PingFrame {
  private final long content;
  private final boolean ack;

  public DefaultHttp2PingFrame(long content) {
    this(content, false);
  }

  public DefaultHttp2PingFrame(long content, boolean ack) {
    this.content = content;
    this.ack = ack;
  }

  @Override
  public String name() {
    return "PING";
  }

  @Override
  public long content() {
    return content;
  }

  @Override
  public boolean ack() {
    return ack;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2PingFrame that
        && content == that.content
        && ack == that.ack;
  }

  @Override
  public int hashCode() {
    return Objects.hash(content, ack);
  }

  @Override
  public String toString() {
    return "DefaultHttp2PingFrame(content=%s, ack=%s)".formatted(content, ack);
  }
}
