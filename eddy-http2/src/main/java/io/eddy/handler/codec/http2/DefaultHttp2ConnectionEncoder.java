package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.CANCEL;
import static io.eddy.handler.codec.http2.Http2Error.ENHANCE_YOUR_CALM;
import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http2.Http2RemoteFlowController.FlowControlled;
import io.eddy.util.internal.Throwables;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The {@link Http2ConnectionEncoder} for a {@link DefaultHttp2Connection}. */
public class DefaultHttp2ConnectionEncoder
    implements Http2ConnectionEncoder, Http2SettingsReceivedConsumer {
  private final Http2Connection connection;
  private final Http2FrameWriter writer;
  private final Queue<Http2Settings> sentSettings = new ArrayDeque<>(2);
  private final Queue<Http2Settings> unacknowledged = new ArrayDeque<>(0);
  private @Nullable Http2LifecycleManager lifecycle;
  private @Nullable UnsentData unsent;

  /** Peers take a run of DATA frames that say nothing for an attack. */
  private boolean lastDataWasEmpty;

  /** Gives the connection a {@link DefaultHttp2RemoteFlowController}, unless it has another. */
  public DefaultHttp2ConnectionEncoder(Http2Connection connection, Http2FrameWriter frameWriter) {
    this.connection = requireNonNull(connection, "connection");
    writer = requireNonNull(frameWriter, "frameWriter");
    if (connection.remote().flowController() == null)
      connection.remote().flowController(new DefaultHttp2RemoteFlowController(connection));
  }

  @Override
  public void lifecycleManager(Http2LifecycleManager manager) {
    lifecycle = requireNonNull(manager, "lifecycleManager");
    unsent =
        manager instanceof Http2ConnectionHandler handler
            ? handler.unsent
            : new UnsentData(manager);
  }

  private Http2LifecycleManager lifecycle() {
    return requireNonNull(lifecycle, "The encoder belongs to no Http2ConnectionHandler");
  }

  private UnsentData unsent() {
    return requireNonNull(unsent, "The encoder belongs to no Http2ConnectionHandler");
  }

  // Data

  @Override
  public ChannelFuture writeData(
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    ConnectionStream stream;
    try {
      Http2CodecUtil.verifyPadding(padding);
      ByteBufUtil.ensureAccessible(data);
      stream = existing(streamId);
      if (!stream.state().localSideOpen() || stream.endWritten) throw notOpen(stream);
    } catch (RuntimeException refused) {
      return Writes.refuse(data, promise, refused);
    }
    if (!promise.setUncancellable()) {
      data.release();
      return promise;
    }
    stream.endWritten = endStream;
    if (stream.dropsBody) {
      data.release();
      data = Unpooled.EMPTY_BUFFER;
    }
    var write = new WaitingData(stream, data, padding, endStream, promise);
    unsent().add(write);
    flowController().addFlowControlled(stream, write);
    unsent().chargeIfMany(ctx);
    return promise;
  }

  private ConnectionStream existing(int streamId) {
    if (streamId != 0 && connection.stream(streamId) instanceof ConnectionStream stream)
      return stream;
    String why = connection.streamMayHaveExisted(streamId) ? " has closed" : " does not exist";
    throw new IllegalArgumentException("Stream " + streamId + why);
  }

  private static IllegalStateException notOpen(Http2Stream stream) {
    return new IllegalStateException(
        "Stream " + stream.id() + " is not open for this write: it is " + stream.state());
  }

  private final class WaitingData extends UnsentData.Write implements FlowControlled {
    private final boolean endStream;
    private final ChannelPromise promise;
    private int bytesLeft;
    private int paddingLeft;

    WaitingData(
        ConnectionStream stream,
        ByteBuf data,
        int padding,
        boolean endStream,
        ChannelPromise promise) {
      super(stream, data);
      this.endStream = endStream;
      this.promise = promise;
      bytesLeft = data.readableBytes();
      paddingLeft = padding;
    }

    @Override
    public int size() {
      return bytesLeft + paddingLeft;
    }

    @Override
    public void write(ChannelHandlerContext ctx, int allowed) {
      int length = Math.min(bytesLeft, allowed);
      int padding = Math.min(paddingLeft, allowed - length);
      bytesLeft -= length;
      paddingLeft -= padding;
      unsent().wrote(this, length);
      boolean saysNothing = length + padding == 0 && !endStream;
      boolean isNeedless = saysNothing && lastDataWasEmpty;
      lastDataWasEmpty = saysNothing;
      if (size() > 0) {
        writer.writeData(
            ctx,
            stream.id(),
            data.readRetainedSlice(length),
            padding,
            false,
            Writes.unobserved(ctx));
        return;
      }
      unsent().remove(this);
      if (isNeedless) ctx.write(data, promise);
      else writer.writeData(ctx, stream.id(), data, padding, endStream, promise);
    }

    @Override
    public void writeComplete() {
      if (endStream) lifecycle().closeStreamLocal(stream, promise);
    }

    @Override
    public void error(ChannelHandlerContext ctx, Throwable cause) {
      unsent().remove(this);
      Writes.refuse(data, promise, requireNonNullElse(eviction(), cause));
    }

    @Override
    public boolean merge(ChannelHandlerContext ctx, FlowControlled next) {
      return false;
    }
  }

  // Headers

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    return writeHeaders(ctx, streamId, headers, null, padding, endStream, promise);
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
    var priority = new Priority(streamDependency, weight, exclusive);
    return writeHeaders(ctx, streamId, headers, priority, padding, endStream, promise);
  }

  private ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      @Nullable Priority priority,
      int padding,
      boolean endStream,
      ChannelPromise given) {
    ChannelPromise promise = given.unvoid(); // Its outcome says whether the block was encoded.
    if (!promise.setUncancellable()) return promise;
    ConnectionStream stream;
    try {
      stream = streamForHeaders(streamId, headers, endStream);
    } catch (RuntimeException refused) {
      return Writes.refuse(null, promise, refused);
    } catch (Http2Exception refused) {
      promise.tryFailure(refused);
      lifecycle().onError(ctx, true, refused);
      return promise;
    }
    stream.endWritten = endStream;
    var write = new HeadersWrite(stream, headers, priority, padding, endStream, promise);
    if (flowController().hasFlowControlled(stream)) {
      flowController().addFlowControlled(stream, write);
    } else {
      write.write(ctx, 0);
      write.writeComplete();
    }
    return promise;
  }

  private ConnectionStream streamForHeaders(int id, Http2Headers headers, boolean endStream)
      throws Http2Exception {
    var stream = (ConnectionStream) connection.stream(id);
    if (stream == null) {
      if (connection.streamMayHaveExisted(id))
        throw new IllegalStateException("Stream " + id + " has closed");
      stream = (ConnectionStream) connection.local().createStream(id, false);

    } else if (stream.state() == Http2Stream.State.RESERVED_LOCAL) {
      stream.open(false);
    }
    if (!stream.state().localSideOpen() || stream.endWritten) throw notOpen(stream);
    if (!connection.isServer() && !stream.isHeadersSent()) stream.expectResponseTo(headers);
    if (stream.isHeadersSent() && !endStream)
      throw new IllegalStateException(
          "Stream " + id + " has sent its headers, so these are trailers, and must end it");
    return stream;
  }

  private final class HeadersWrite implements FlowControlled {
    private final ConnectionStream stream;
    private final Http2Headers headers;
    private final @Nullable Priority priority;
    private final int padding;
    private final boolean endStream;
    private final ChannelPromise promise;

    HeadersWrite(
        ConnectionStream stream,
        Http2Headers headers,
        @Nullable Priority priority,
        int padding,
        boolean endStream,
        ChannelPromise promise) {
      this.stream = stream;
      this.headers = headers;
      this.priority = priority;
      this.padding = padding;
      this.endStream = endStream;
      this.promise = promise;
    }

    @Override
    public int size() {
      return 0;
    }

    @Override
    public void write(ChannelHandlerContext ctx, int allowed) {
      int id = stream.id();
      boolean isInformational =
          connection.isServer()
              && !stream.isHeadersSent()
              && MessageRules.isInformational(headers.status());
      if (priority == null) writer.writeHeaders(ctx, id, headers, padding, endStream, promise);
      else
        writer.writeHeaders(
            ctx,
            id,
            headers,
            priority.dependency(),
            priority.weight(),
            priority.exclusive(),
            padding,
            endStream,
            promise);
      Throwable failure = promise.isDone() && !promise.isSuccess() ? promise.cause() : null;
      if (failure instanceof IllegalArgumentException) {
        lifecycle()
            .onError(ctx, true, streamError(id, INTERNAL_ERROR, failure, failure.getMessage()));
      } else if (failure != null) {
        // Unless it is a stream error, the compression table holds what the peer will never see.
        lifecycle().onError(ctx, true, failure);
      } else {
        // A reset from inside the write took the stream for one that the peer does not know.
        boolean missedReset =
            stream.isResetSent() && !connection.isServer() && !stream.isHeadersSent();
        if (missedReset) writer.writeRstStream(ctx, id, CANCEL.code(), Writes.unobserved(ctx));
        stream.headersSent(isInformational);
      }
    }

    @Override
    public void writeComplete() {
      if (endStream) lifecycle().closeStreamLocal(stream, promise);
    }

    @Override
    public void error(ChannelHandlerContext ctx, Throwable cause) {
      promise.tryFailure(cause);
    }

    @Override
    public boolean merge(ChannelHandlerContext ctx, FlowControlled next) {
      return false;
    }
  }

  @Override
  public ChannelFuture writePushPromise(
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding,
      ChannelPromise given) {
    ChannelPromise promise = given.unvoid();
    Http2Stream parent;
    Http2Stream promised;
    try {
      parent = existing(streamId);
      promised = connection.local().reservePushStream(promisedStreamId, parent);
    } catch (Http2Exception | RuntimeException refused) {
      return Writes.refuse(null, promise, refused); // Nothing was sent, so nothing is broken.
    }
    writer.writePushPromise(ctx, streamId, promisedStreamId, headers, padding, promise);
    if (promise.isDone() && !promise.isSuccess()) promised.close();
    else parent.pushPromiseSent();
    return promise;
  }

  // Settings

  @Override
  public ChannelFuture writeSettings(
      ChannelHandlerContext ctx, Http2Settings settings, ChannelPromise promise) {
    if (connection.isServer() && Boolean.TRUE.equals(settings.pushEnabled()))
      return Writes.refuse(
          null, promise, connectionError(PROTOCOL_ERROR, "A server cannot enable push"));
    sentSettings.add(new Http2Settings().copyFrom(settings));
    return writer.writeSettings(ctx, settings, promise);
  }

  @Override
  public @Nullable Http2Settings pollSentSettings() {
    return sentSettings.poll();
  }

  @Override
  public void consumeReceivedSettings(Http2Settings settings) {
    if (unacknowledged.size() == Http2CodecUtil.DEFAULT_MAX_QUEUED_CONTROL_FRAMES)
      throw Throwables.sneak(
          connectionError(
              ENHANCE_YOUR_CALM, "%d SETTINGS await acknowledgement", unacknowledged.size()));
    unacknowledged.add(settings);
  }

  /** Also applies the oldest settings that were waiting for the program to acknowledge them. */
  @Override
  public ChannelFuture writeSettingsAck(ChannelHandlerContext ctx, ChannelPromise promise) {
    Http2Settings waiting = unacknowledged.poll();
    writer.writeSettingsAck(ctx, promise);
    try {
      if (waiting != null) remoteSettings(waiting);
    } catch (Http2Exception refused) {
      lifecycle().onError(ctx, true, refused);
    }
    return promise;
  }

  @Override
  public void remoteSettings(Http2Settings settings) throws Http2Exception {
    Configuration limits = configuration();
    Boolean push = settings.pushEnabled();
    if (push != null) {
      if (push && !connection.isServer())
        throw connectionError(PROTOCOL_ERROR, "A server cannot enable push");
      connection.remote().allowPushTo(push);
    }
    Long count = settings.maxConcurrentStreams();
    if (count != null) connection.local().maxActiveStreams(Math.clamp(count, 0, Integer.MAX_VALUE));
    Long tableSize = settings.headerTableSize();
    if (tableSize != null) limits.headersConfiguration().maxHeaderTableSize(tableSize);
    Long listSize = settings.maxHeaderListSize();
    if (listSize != null) limits.headersConfiguration().maxHeaderListSize(listSize);
    Integer frameSize = settings.maxFrameSize();
    if (frameSize != null) limits.frameSizePolicy().maxFrameSize(frameSize);
    Integer windowSize = settings.initialWindowSize();
    if (windowSize != null) flowController().initialWindowSize(windowSize);
  }

  // Frames that wait for nothing

  @Override
  public ChannelFuture writePriority(
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive,
      ChannelPromise promise) {
    return writer.writePriority(ctx, streamId, streamDependency, weight, exclusive, promise);
  }

  @Override
  public ChannelFuture writeRstStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise) {
    return lifecycle().resetStream(ctx, streamId, errorCode, promise);
  }

  @Override
  public ChannelFuture writePing(
      ChannelHandlerContext ctx, boolean ack, long data, ChannelPromise promise) {
    return writer.writePing(ctx, ack, data, promise);
  }

  @Override
  public ChannelFuture writeGoAway(
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData,
      ChannelPromise promise) {
    return lifecycle().goAway(ctx, lastStreamId, errorCode, debugData, promise);
  }

  /** Always fails, because only the {@link Http2LocalFlowController} may open a window. */
  @Override
  public ChannelFuture writeWindowUpdate(
      ChannelHandlerContext ctx, int streamId, int windowSizeIncrement, ChannelPromise promise) {
    return Writes.refuse(
        null,
        promise,
        new UnsupportedOperationException("Open a window through the Http2LocalFlowController"));
  }

  @Override
  public ChannelFuture writeFrame(
      ChannelHandlerContext ctx,
      byte frameType,
      int streamId,
      Http2Flags flags,
      ByteBuf payload,
      ChannelPromise promise) {
    return writer.writeFrame(ctx, frameType, streamId, flags, payload, promise);
  }

  @Override
  public Http2FrameWriter frameWriter() {
    return writer;
  }

  @Override
  public Http2Connection connection() {
    return connection;
  }

  @Override
  public final Http2RemoteFlowController flowController() {
    return connection.remote().flowController();
  }

  @Override
  public Configuration configuration() {
    return writer.configuration();
  }

  @Override
  public void close() {
    writer.close();
  }
}
