package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.FLOW_CONTROL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** Reopens a window once the program has consumed a given part of it. */
public class DefaultHttp2LocalFlowController implements Http2LocalFlowController {
  /** A window is reopened when no more than this part of it is left. */
  public static final float DEFAULT_WINDOW_UPDATE_RATIO = 0.5f;

  /** A stream has none until it receives data, or is asked about. */
  private static final class Window {
    final int streamId;

    /** What it is reopened to. */
    int size;

    /** What the peer may still send. */
    int open;

    int unconsumed;
    boolean ended;

    Window(int streamId, int size) {
      this.streamId = streamId;
      this.size = open = size;
    }
  }

  private final Http2Connection connection;
  private final Http2Connection.PropertyKey key;
  private final Window shared = new Window(0, Http2CodecUtil.DEFAULT_WINDOW_SIZE);
  private final boolean refillsConnection;
  private float ratio;
  private int initialSize = Http2CodecUtil.DEFAULT_WINDOW_SIZE;
  private @Nullable Http2FrameWriter writer;
  private @Nullable ChannelHandlerContext ctx;

  /** Refills the connection's window, so that a stream which nobody reads holds up no other. */
  public DefaultHttp2LocalFlowController(Http2Connection connection) {
    this(connection, DEFAULT_WINDOW_UPDATE_RATIO, true);
  }

  /** With {@code autoRefillConnectionWindow}, only a stream's window waits for the program. */
  @SuppressWarnings("this-escape")
  public DefaultHttp2LocalFlowController(
      Http2Connection connection, float windowUpdateRatio, boolean autoRefillConnectionWindow) {
    this.connection = connection;
    ratio = checked(windowUpdateRatio);
    refillsConnection = autoRefillConnectionWindow;
    key = connection.newKey();
    if (refillsConnection) return;
    connection.addListener(
        new Http2ConnectionAdapter() {
          @Override
          public void onStreamClosed(Http2Stream stream) {
            Window window = stream.getProperty(key);
            if (window == null) return;
            int unconsumed = window.unconsumed;
            window.unconsumed = 0;
            // Nobody else knows that there is something to flush.
            if (consume(shared, unconsumed)) requireNonNull(ctx).flush();
          }
        });
  }

  private static float checked(float ratio) {
    if (ratio > 0 && ratio < 1) return ratio;
    throw new IllegalArgumentException(
        "windowUpdateRatio: " + ratio + " (expected: between 0 and 1)");
  }

  private Window windowOf(Http2Stream stream) {
    if (stream.id() == 0) return shared;
    Window window = stream.getProperty(key);
    if (window == null) {
      window = new Window(stream.id(), initialSize);
      stream.setProperty(key, window);
    }
    return window;
  }

  @Override
  public void receiveFlowControlledFrame(
      @Nullable Http2Stream stream, ByteBuf data, int padding, boolean endOfStream)
      throws Http2Exception {
    int length = data.readableBytes() + padding;
    receive(shared, length);
    boolean isDropped = stream == null || stream.state() == Http2Stream.State.CLOSED;
    if (isDropped || refillsConnection) consume(shared, length);
    if (stream == null || isDropped) return;
    Window window = windowOf(stream);
    window.ended = endOfStream;
    receive(window, length);
  }

  private static void receive(Window window, int length) throws Http2Exception {
    window.unconsumed += length;
    window.open -= length;
    if (window.open < 0 && length > 0)
      throw streamError(
          window.streamId,
          FLOW_CONTROL_ERROR,
          "Data exceeds the window of stream %d by %d bytes",
          window.streamId,
          -window.open);
  }

  @Override
  public boolean consumeBytes(@Nullable Http2Stream stream, int count) throws Http2Exception {
    Checks.notNegative(count, "numBytes");
    if (count == 0 || stream == null || stream.state() == Http2Stream.State.CLOSED) return false;
    if (stream.id() == 0)
      throw new UnsupportedOperationException("Consume a stream's bytes, not the connection's");
    Window window = windowOf(stream);
    if (count > window.unconsumed)
      throw streamError(
          stream.id(),
          INTERNAL_ERROR,
          "%d bytes were consumed of the %d that stream %d holds",
          count,
          window.unconsumed,
          stream.id());
    boolean wrote = consume(window, count);
    return (!refillsConnection && consume(shared, count)) || wrote;
  }

  private boolean consume(Window window, int count) {
    window.unconsumed -= count;
    return (long) window.open + window.unconsumed <= (long) (window.size * (double) ratio)
        && reopen(window);
  }

  private boolean reopen(Window window) {
    long increment =
        Math.min(Integer.MAX_VALUE, (long) window.size - window.open - window.unconsumed);
    if (increment <= 0 || window.ended || ctx == null || writer == null) return false;
    window.open += (int) increment;
    writer.writeWindowUpdate(ctx, window.streamId, (int) increment, Writes.unobserved(ctx));
    return true;
  }

  @Override
  public int unconsumedBytes(Http2Stream stream) {
    return windowOf(stream).unconsumed;
  }

  /** Changes the size to which the window is reopened. It writes the increase, without a flush. */
  @Override
  public void incrementWindowSize(Http2Stream stream, int delta) throws Http2Exception {
    Window window = windowOf(stream);
    window.size = Math.clamp((long) window.size + delta, 0, Integer.MAX_VALUE);
    if (delta > 0 && stream.state() != Http2Stream.State.CLOSED) reopen(window);
  }

  @Override
  public void initialWindowSize(int size) throws Http2Exception {
    int change = Checks.notNegative(size, "initialWindowSize") - initialSize;
    if (change == 0) return;
    initialSize = size;
    connection.forEachActiveStream(stream -> {
      Window window = stream.getProperty(key);
      if (window == null) return true;
      window.size = Math.clamp((long) window.size + change, 0, Integer.MAX_VALUE);
      window.open = Math.clamp((long) window.open + change, Integer.MIN_VALUE, Integer.MAX_VALUE);
      consume(window, 0); // A smaller window may be due for reopening.
      return true;
    });
  }

  @Override
  public int initialWindowSize() {
    return initialSize;
  }

  @Override
  public int initialWindowSize(Http2Stream stream) {
    return windowOf(stream).size;
  }

  @Override
  public int windowSize(Http2Stream stream) {
    return windowOf(stream).open;
  }

  public void windowUpdateRatio(float next) {
    ratio = checked(next);
  }

  public float windowUpdateRatio() {
    return ratio;
  }

  @Override
  public DefaultHttp2LocalFlowController frameWriter(Http2FrameWriter next) {
    writer = requireNonNull(next, "frameWriter");
    return this;
  }

  @Override
  public void channelHandlerContext(ChannelHandlerContext context) {
    ctx = requireNonNull(context, "ctx");
  }
}
