package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.REFUSED_STREAM;
import static io.eddy.handler.codec.http2.Http2Error.STREAM_CLOSED;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.StreamBacklog;
import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps new streams waiting, with their data, while the peer's limit of concurrent streams is
 * reached. They are opened in the order of their ids, and count against the budget meanwhile.
 */
public class StreamBufferingEncoder extends DecoratingHttp2ConnectionEncoder {
  /** The connection closed while the stream was waiting. Nothing of it was sent. */
  @SuppressWarnings("serial")
  public static final class Http2ChannelClosedException extends Http2Exception {
    public Http2ChannelClosedException() {
      super(REFUSED_STREAM, "The connection closed before the stream could be opened");
    }
  }

  /** The peer sent GOAWAY before the stream could be opened. Nothing of it was sent. */
  @SuppressWarnings("serial")
  public static final class Http2GoAwayException extends Http2Exception {
    private final int lastStreamId;
    private final long errorCode;
    private final byte[] debugData;

    public Http2GoAwayException(int lastStreamId, long errorCode, byte[] debugData) {
      super(STREAM_CLOSED, "The peer sent GOAWAY before the stream could be opened");
      this.lastStreamId = lastStreamId;
      this.errorCode = errorCode;
      this.debugData = debugData.clone();
    }

    public int lastStreamId() {
      return lastStreamId;
    }

    public long errorCode() {
      return errorCode;
    }

    public byte[] debugData() {
      return debugData.clone();
    }
  }

  private record Write(Object content, Charge charge, ChannelPromise promise, Runnable send) {}

  private static final class WaitingStream {
    final ChannelHandlerContext ctx;
    final Queue<Write> writes = new ArrayDeque<>(2);
    @Nullable StreamBacklog backlog;

    WaitingStream(ChannelHandlerContext ctx) {
      this.ctx = ctx;
    }

    void drain(Consumer<Write> action) {
      if (backlog != null) backlog.close();
      for (Write write; (write = writes.poll()) != null; action.accept(write))
        write.charge.release();
    }
  }

  private final NavigableMap<Integer, WaitingStream> waiting = new TreeMap<>();
  private final int assumedLimit;
  private boolean limitIsKnown;
  private boolean acknowledgesByHand;
  private boolean opening;

  /** Why no further stream can be opened. */
  private @Nullable Supplier<Http2Exception> refusal;

  public StreamBufferingEncoder(Http2ConnectionEncoder delegate) {
    this(delegate, Http2CodecUtil.SMALLEST_MAX_CONCURRENT_STREAMS);
  }

  /** The given limit holds until the peer's settings have come. */
  @SuppressWarnings("this-escape")
  public StreamBufferingEncoder(Http2ConnectionEncoder delegate, int initialMaxConcurrentStreams) {
    super(delegate);
    assumedLimit = initialMaxConcurrentStreams;
    delegate
        .connection()
        .addListener(
            new Http2ConnectionAdapter() {
              @Override
              public void onStreamClosed(Http2Stream stream) {
                openWaiting();
              }

              @Override
              public void onGoAwayReceived(int lastStreamId, long errorCode, ByteBuf debugData) {
                byte[] debug = ByteBufUtil.getBytes(debugData);
                refuseAfter(
                    lastStreamId, () -> new Http2GoAwayException(lastStreamId, errorCode, debug));
              }
            });
  }

  public int numBufferedStreams() {
    return waiting.size();
  }

  private boolean hasRoom() {
    Http2Connection.Endpoint<?> local = connection().local();
    return local.numActiveStreams() < (limitIsKnown ? local.maxActiveStreams() : assumedLimit);
  }

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    return writeOrWait(
        ctx,
        streamId,
        headers,
        promise,
        () -> super.writeHeaders(ctx, streamId, headers, padding, endStream, promise));
  }

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int streamDependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    return writeOrWait(
        ctx,
        streamId,
        headers,
        promise,
        () ->
            super.writeHeaders(
                ctx,
                streamId,
                headers,
                streamDependency,
                weight,
                exclusive,
                padding,
                endStream,
                promise));
  }

  private ChannelFuture writeOrWait(
      ChannelHandlerContext ctx,
      int id,
      Http2Headers headers,
      ChannelPromise promise,
      Runnable send) {
    WaitingStream stream = waiting.get(id);
    boolean isNew =
        stream == null
            && connection().local().isValidStreamId(id)
            && !connection().streamMayHaveExisted(id);
    if (isNew && refusal != null && (!hasRoom() || !connection().goAwayReceived()))
      return Writes.refuse(null, promise, refusal.get());
    if (isNew && !(hasRoom() && waiting.isEmpty())) {
      stream = new WaitingStream(ctx);
      stream.backlog =
          Flow.of(ctx.channel()).newStreamBacklog("Stream " + id, cause -> fail(id, cause));
      waiting.put(id, stream);
    }
    if (stream == null) send.run();
    else keep(stream, headers, promise, send);
    return promise;
  }

  @Override
  public ChannelFuture writeData(
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    WaitingStream stream = waiting.get(streamId);
    if (stream == null) return super.writeData(ctx, streamId, data, padding, endStream, promise);
    keep(
        stream,
        data,
        promise,
        () -> super.writeData(ctx, streamId, data, padding, endStream, promise));
    return promise;
  }

  private static void keep(
      WaitingStream stream, Object content, ChannelPromise promise, Runnable send) {
    StreamBacklog backlog = stream.backlog;
    Charge charge =
        backlog != null
            ? backlog.hold(content)
            : Flow.of(stream.ctx.channel()).queueBehind(content);
    stream.writes.add(new Write(content, charge, promise, send));
    if (backlog != null) backlog.enforceBudget();
  }

  /** Resetting a stream that waits drops its writes, which succeed, and sends nothing. */
  @Override
  public ChannelFuture writeRstStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise) {
    WaitingStream stream = waiting.remove(streamId);
    if (stream == null) return super.writeRstStream(ctx, streamId, errorCode, promise);
    stream.drain(write -> {
      ReferenceCountUtil.safeRelease(write.content);
      write.promise.trySuccess();
    });
    if (connection().stream(streamId) != null)
      return super.writeRstStream(ctx, streamId, errorCode, promise);
    promise.trySuccess();
    return promise;
  }

  @Override
  public ChannelFuture writeSettingsAck(ChannelHandlerContext ctx, ChannelPromise promise) {
    ChannelFuture written = super.writeSettingsAck(ctx, promise);
    // Settings that waited for this acknowledgement have just been applied.
    if (acknowledgesByHand) settingsApplied();
    return written;
  }

  @Override
  public void consumeReceivedSettings(Http2Settings settings) {
    acknowledgesByHand = true;
    super.consumeReceivedSettings(settings);
  }

  @Override
  public void remoteSettings(Http2Settings settings) throws Http2Exception {
    super.remoteSettings(settings);
    settingsApplied();
  }

  private void settingsApplied() {
    limitIsKnown = true;
    openWaiting();
  }

  private void openWaiting() {
    if (opening || waiting.isEmpty()) return;
    opening = true;
    try {
      while (!waiting.isEmpty() && hasRoom()) {
        // It stays in the map meanwhile, so that a listener's writes join the end of its queue.
        Map.Entry<Integer, WaitingStream> first = waiting.firstEntry();
        first.getValue().drain(write -> write.send.run());
        waiting.remove(first.getKey());
      }
    } finally {
      opening = false;
    }
  }

  private void fail(int id, Throwable cause) {
    WaitingStream stream = waiting.remove(id);
    if (stream != null) stream.drain(write -> Writes.refuse(write.content, write.promise, cause));
  }

  private void refuseAfter(int lastStreamId, Supplier<Http2Exception> why) {
    refusal = why;
    for (int id : List.copyOf(waiting.tailMap(lastStreamId, false).keySet())) fail(id, why.get());
  }

  @Override
  public void close() {
    try {
      refuseAfter(0, Http2ChannelClosedException::new);
    } finally {
      super.close();
    }
  }
}
