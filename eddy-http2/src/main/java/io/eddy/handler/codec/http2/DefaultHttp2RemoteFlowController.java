package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.FLOW_CONTROL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Log;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps each stream's writes in order until both windows and the channel have room for them. */
public class DefaultHttp2RemoteFlowController implements Http2RemoteFlowController {
  private static final Log LOG = new Log(Http2Connection.class);

  /** A channel that is nearly unwritable still gets whole frames. */
  private static final int LEAST_PER_ROUND = Http2CodecUtil.DEFAULT_MAX_FRAME_SIZE;

  /** A stream has none until it writes, or its window changes. */
  private final class Window implements StreamByteDistributor.StreamState {
    final Http2Stream stream;
    final ArrayDeque<FlowControlled> writes = new ArrayDeque<>(2);

    /** Relative to the initial size, which the peer may change at any time. */
    long offset;

    long pending;
    boolean toldUnwritable;

    Window(Http2Stream stream) {
      this.stream = stream;
    }

    @Override
    public Http2Stream stream() {
      return stream;
    }

    @Override
    public long pendingBytes() {
      return pending;
    }

    @Override
    public boolean hasFrame() {
      return !writes.isEmpty();
    }

    @Override
    public int windowSize() {
      return Math.clamp(initialSize + offset, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
  }

  private final Http2Connection connection;
  private final Http2Connection.PropertyKey key;
  private final StreamByteDistributor distributor;
  private final StreamByteDistributor.Writer writer =
      (stream, count) -> write(windowOf(stream), count);
  private @Nullable ChannelHandlerContext ctx;
  private @Nullable Listener listener;
  private int initialSize = Http2CodecUtil.DEFAULT_WINDOW_SIZE;
  private int connectionWindow = Http2CodecUtil.DEFAULT_WINDOW_SIZE;
  private long totalPending;
  private long totalWritten;
  private boolean channelWritable = true;
  private boolean connectionWritable = true;
  private boolean distributing;

  /** The stream whose first write is running, and so must stay in its queue. */
  private @Nullable Window writing;

  public DefaultHttp2RemoteFlowController(Http2Connection connection) {
    this(connection, (Listener) null);
  }

  public DefaultHttp2RemoteFlowController(
      Http2Connection connection, StreamByteDistributor distributor) {
    this(connection, distributor, null);
  }

  public DefaultHttp2RemoteFlowController(Http2Connection connection, @Nullable Listener listener) {
    this(connection, new UniformStreamByteDistributor(connection), listener);
  }

  @SuppressWarnings("this-escape")
  public DefaultHttp2RemoteFlowController(
      Http2Connection connection, StreamByteDistributor distributor, @Nullable Listener listener) {
    this.connection = connection;
    this.distributor = requireNonNull(distributor, "streamByteDistributor");
    this.listener = listener;
    key = connection.newKey();
    connection.addListener(
        new Http2ConnectionAdapter() {
          @Override
          public void onStreamActive(Http2Stream stream) {
            if (!hasRoom(stream)) windowOf(stream).toldUnwritable = true;
          }

          @Override
          public void onStreamClosed(Http2Stream stream) {
            Window window = stream.getProperty(key);
            if (window != null && window != writing) failWrites(window);
          }
        });
  }

  private Window windowOf(Http2Stream stream) {
    Window window = stream.getProperty(key);
    if (window == null) {
      window = new Window(stream);
      stream.setProperty(key, window);
    }
    return window;
  }

  private ChannelHandlerContext ctx() {
    return requireNonNull(ctx, "The connection's handler has not been added to a pipeline");
  }

  @Override
  public void channelHandlerContext(ChannelHandlerContext context) throws Http2Exception {
    ctx = requireNonNull(context, "ctx");
  }

  @Override
  public @Nullable ChannelHandlerContext channelHandlerContext() {
    return ctx;
  }

  // Windows

  @Override
  public void initialWindowSize(int size) throws Http2Exception {
    if (size == initialSize) return;
    initialSize = Checks.notNegative(size, "initialWindowSize");
    connection.forEachActiveStream(stream -> {
      Window window = windowOf(stream);
      if (size + window.offset > Integer.MAX_VALUE)
        throw connectionError(
            FLOW_CONTROL_ERROR, "SETTINGS overflow the window of stream %d", stream.id());
      changed(window);
      return true;
    });
  }

  @Override
  public int initialWindowSize() {
    return initialSize;
  }

  @Override
  public int windowSize(Http2Stream stream) {
    return stream.id() == 0 ? connectionWindow : windowOf(stream).windowSize();
  }

  @Override
  public void incrementWindowSize(Http2Stream stream, int delta) throws Http2Exception {
    if ((long) windowSize(stream) + delta > Integer.MAX_VALUE)
      throw streamError(
          stream.id(),
          FLOW_CONTROL_ERROR,
          "WINDOW_UPDATE overflows the window of stream %d",
          stream.id());
    if (stream.id() == 0) {
      connectionWindow += delta;
      updateConnectionWritability();
    } else {
      Window window = windowOf(stream);
      window.offset += delta;
      changed(window);
    }
  }

  @Override
  public void updateDependencyTree(
      int childStreamId, int parentStreamId, short weight, boolean exclusive) {
    distributor.updateDependencyTree(childStreamId, parentStreamId, weight, exclusive);
  }

  // Writing

  /** A write that needs no window, and is behind no other, is made at once. */
  @Override
  public void addFlowControlled(Http2Stream stream, FlowControlled write) {
    Window window = windowOf(stream);
    FlowControlled last = window.writes.peekLast();
    int size = write.size();
    if (last == null && size == 0 && !isClosed(window)) {
      write.write(ctx(), 0);
      write.writeComplete();
      return;
    }
    if (last != null && window != writing) {
      int before = last.size();
      if (last.merge(ctx(), write)) size = last.size() - before;
      else window.writes.add(write);
    } else {
      window.writes.add(write);
    }
    addPending(window, size);
    if (!isClosed(window)) changed(window);
    else if (window != writing) failWrites(window);
  }

  private void addPending(Window window, long bytes) {
    window.pending += bytes;
    totalPending += bytes;
  }

  @Override
  public boolean hasFlowControlled(Http2Stream stream) {
    Window window = stream.getProperty(key);
    return window != null && window.hasFrame();
  }

  @Override
  public void writePendingBytes() throws Http2Exception {
    if (distributing || totalPending == 0) return;
    distributing = true;
    try {
      Channel channel = ctx().channel();
      for (long before = -1; before != totalWritten && totalPending > 0 && channel.isWritable(); ) {
        before = totalWritten;
        long room = Math.max(LEAST_PER_ROUND, channel.bytesBeforeUnwritable());
        distributor.distribute(Math.clamp(room, 0, Math.max(0, connectionWindow)), writer);
      }
    } finally {
      distributing = false;
    }
  }

  private void write(Window window, int share) {

    for (FlowControlled first; (first = window.writes.peek()) != null && !isClosed(window); ) {
      int allowed = Math.max(0, Math.min(share, Math.min(window.windowSize(), connectionWindow)));
      int before = first.size();
      if (before > 0 && allowed == 0) break;
      writing = window;
      try {
        first.write(ctx(), allowed);
      } finally {
        writing = null;
      }
      int used = before - first.size();
      share -= used;
      window.offset -= used;
      connectionWindow -= used;
      totalWritten += used;
      addPending(window, -used);
      if (used < before) break;
      window.writes.remove().writeComplete();
    }
    if (isClosed(window)) failWrites(window);
    else distributor.updateStreamableBytes(window);
  }

  private static boolean isClosed(Window window) {
    return window.stream.state() == Http2Stream.State.CLOSED;
  }

  private void failWrites(Window window) {
    if (!window.hasFrame()) return;
    var cause = new Http2Exception.UnsentException(window.stream.id());
    addPending(window, -window.pending);
    List<FlowControlled> failed = List.copyOf(window.writes);
    window.writes.clear();
    distributor.updateStreamableBytes(window);
    for (FlowControlled write : failed) write.error(ctx(), cause);
    updateConnectionWritability();
  }

  // Writability

  @Override
  public void listener(@Nullable Listener next) {
    listener = next;
  }

  @Override
  public boolean isWritable(Http2Stream stream) {
    return hasRoom(stream);
  }

  private boolean hasRoom(Http2Stream stream) {
    if (!connectionWritable || stream.id() == 0) return connectionWritable;
    Window window = stream.getProperty(key);
    return window == null ? initialSize > 0 : window.windowSize() > window.pending;
  }

  @Override
  public void channelWritabilityChanged() throws Http2Exception {
    channelWritable = ctx().channel().isWritable();
    updateConnectionWritability();
  }

  private void changed(Window window) {
    distributor.updateStreamableBytes(window);
    updateConnectionWritability();
    tellWritability(window);
  }

  private void updateConnectionWritability() {
    boolean writable = channelWritable && connectionWindow > totalPending;
    if (writable == connectionWritable) return;
    connectionWritable = writable;
    if (listener == null) return;
    try {
      connection.forEachActiveStream(stream -> {
        tellWritability(windowOf(stream));
        return connectionWritable == writable; // If not, a later visit has told the rest.
      });
    } catch (Http2Exception impossible) {
      throw new AssertionError(impossible);
    }
  }

  private void tellWritability(Window window) {
    if (listener == null || isClosed(window) || window.toldUnwritable != hasRoom(window.stream))
      return;
    window.toldUnwritable = !window.toldUnwritable;
    try {
      listener.writabilityChanged(window.stream);
    } catch (Throwable failure) {
      LOG.warn("The listener " + listener.getClass().getName() + " threw", failure);
    }
  }
}
