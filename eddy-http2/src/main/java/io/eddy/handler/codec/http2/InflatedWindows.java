package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Lets a program consume the inflated bytes that it was given, while the windows go on counting the
 * compressed ones that the peer sent. Each inflated byte frees its share of those.
 */
final class InflatedWindows implements Http2LocalFlowController {
  /** One stream's bytes that are not yet consumed. */
  private static final class Unconsumed {
    long compressed;
    long inflated;
  }

  private final Http2LocalFlowController windows;
  private final Http2Connection.PropertyKey key;

  /** Takes the place of the connection's controller. */
  static InflatedWindows install(Http2Connection connection) {
    var converting = new InflatedWindows(connection.local().flowController(), connection.newKey());
    connection.local().flowController(converting);
    return converting;
  }

  private InflatedWindows(Http2LocalFlowController windows, Http2Connection.PropertyKey key) {
    this.windows = windows;
    this.key = key;
  }

  void add(Http2Stream stream, int compressed, int inflated) {
    Unconsumed held = stream.getProperty(key);
    if (held == null) {
      held = new Unconsumed();
      stream.setProperty(key, held);
    }
    held.compressed += compressed;
    held.inflated += inflated;
  }

  /** Consuming 0 frees bytes that inflated to nothing, once the program holds no others. */
  @Override
  public boolean consumeBytes(@Nullable Http2Stream stream, int count) throws Http2Exception {
    Unconsumed held =
        stream == null || stream.state() == Http2Stream.State.CLOSED
            ? null
            : stream.getProperty(key);
    if (stream == null || held == null) return windows.consumeBytes(stream, count);
    if (Checks.notNegative(count, "numBytes") > held.inflated)
      throw Http2Exception.streamError(
          stream.id(),
          Http2Error.INTERNAL_ERROR,
          "%d bytes were consumed of the %d that stream %d holds",
          count,
          held.inflated,
          stream.id());
    long share = count == held.inflated ? held.compressed : held.compressed * count / held.inflated;
    held.inflated -= count;
    held.compressed -= share;
    return windows.consumeBytes(stream, (int) share);
  }

  @Override
  public int unconsumedBytes(Http2Stream stream) {
    Unconsumed held = stream.getProperty(key);
    return held == null
        ? windows.unconsumedBytes(stream)
        : (int) Math.min(held.inflated, Integer.MAX_VALUE);
  }

  @Override
  public Http2LocalFlowController frameWriter(Http2FrameWriter writer) {
    windows.frameWriter(writer);
    return this;
  }

  @Override
  public void receiveFlowControlledFrame(
      @Nullable Http2Stream stream, ByteBuf data, int padding, boolean endOfStream)
      throws Http2Exception {
    windows.receiveFlowControlledFrame(stream, data, padding, endOfStream);
  }

  @Override
  public void channelHandlerContext(ChannelHandlerContext ctx) throws Http2Exception {
    windows.channelHandlerContext(ctx);
  }

  @Override
  public void initialWindowSize(int size) throws Http2Exception {
    windows.initialWindowSize(size);
  }

  @Override
  public int initialWindowSize() {
    return windows.initialWindowSize();
  }

  @Override
  public int initialWindowSize(Http2Stream stream) {
    return windows.initialWindowSize(stream);
  }

  @Override
  public int windowSize(Http2Stream stream) {
    return windows.windowSize(stream);
  }

  @Override
  public void incrementWindowSize(Http2Stream stream, int delta) throws Http2Exception {
    windows.incrementWindowSize(stream, delta);
  }
}
