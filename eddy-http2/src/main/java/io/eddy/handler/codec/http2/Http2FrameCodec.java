package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.NO_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.UnsupportedMessageTypeException;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.HttpServerUpgradeHandler;
import io.eddy.handler.codec.http2.Http2Exception.StreamException;
import io.eddy.util.internal.IgnoresFailure;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes {@link Http2Frame}s as messages. The next handler owns each that it reads, and a
 * written one is taken over. Follow it with an {@link Http2MultiplexHandler}. Without one, write an
 * {@link Http2WindowUpdateFrame} for the data that you have read, or the peer will stop sending.
 */
public class Http2FrameCodec extends Http2ConnectionHandler {
  /** The property under which each stream keeps its {@link Http2FrameStream}. */
  protected final Http2Connection.PropertyKey streamKey;

  private final FrameMessages messages;
  private Runnable beforeClose = () -> {};
  private @Nullable Runnable unreportedFailure;

  /** Stream 1 had its body over HTTP/1.1, which used no window. */
  private boolean upgraded;

  @SuppressWarnings("this-escape")
  protected Http2FrameCodec(
      Http2ConnectionEncoder encoder,
      Http2ConnectionDecoder decoder,
      Http2Settings initialSettings,
      boolean decoupleCloseAndGoAway,
      boolean flushPreface) {
    super(decoder, encoder, initialSettings, decoupleCloseAndGoAway, flushPreface);
    streamKey = connection().newKey();
    messages =
        new FrameMessages(connection(), streamKey) {
          @Override
          Http2StreamFrame unknownFrame(byte type, int id, Http2Flags flags, ByteBuf payload) {
            return newHttp2UnknownFrame(type, id, flags, payload.retain());
          }
        };
    decoder.frameListener(messages);
    connection().addListener(messages);
    encoder.flowController().listener(messages);
  }

  /** Makes the message for a frame of an unknown type, and takes the payload over. */
  protected Http2StreamFrame newHttp2UnknownFrame(
      byte type, int streamId, Http2Flags flags, ByteBuf payload) {
    return new DefaultHttp2UnknownFrame(type, flags, payload);
  }

  @Override
  public final void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    messages.ctx = ctx;
    super.handlerAdded(ctx);
  }

  /** One stream with a large window would otherwise be held to the connection's small one. */
  @Override
  void prefaceWritten(Http2Settings settings) throws Http2Exception {
    Http2LocalFlowController windows = decoder().flowController();
    Http2Stream all = connection().connectionStream();
    long shortfall =
        requireNonNullElse(settings.initialWindowSize(), 0) - (long) windows.initialWindowSize(all);
    if (shortfall > 0)
      windows.incrementWindowSize(all, Math.clamp(2 * shortfall, 0, Integer.MAX_VALUE));
  }

  @Override
  public final void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    if (event instanceof HttpServerUpgradeHandler.UpgradeEvent upgrade
        && connection().stream(Http2CodecUtil.HTTP_UPGRADE_STREAM_ID) != null) {
      upgraded = true;
      FullHttpRequest request = upgrade.upgradeRequest();
      ctx.fireUserEventTriggered(upgrade.retain());
      try {
        InboundHttpToHttp2Adapter.deliver(
            ctx,
            Http2CodecUtil.HTTP_UPGRADE_STREAM_ID,
            request,
            requireNonNull(decoder().frameListener()));
      } finally {
        upgrade.release();
      }
    } else {
      super.userEventTriggered(ctx, event);
    }
  }

  // For the handlers that follow it

  /** Stream channels have their own writability, and writes that a close must wait for. */
  final void multiplex(Runnable forwardAllWrites) {
    encoder().flowController().listener(null);
    messages.multiplexed = true;
    beforeClose = forwardAllWrites;
  }

  @Override
  final void beforeClose() {
    Runnable failure = unreportedFailure;
    unreportedFailure = null;
    if (failure != null) failure.run();
    else beforeClose.run();
  }

  final void forEachActiveStream(Http2FrameStreamVisitor visitor) throws Http2Exception {
    connection()
        .forEachActiveStream(
            stream -> visitor.visit(requireNonNull(stream.getProperty(streamKey))));
  }

  /** Returns whether it wrote a frame. */
  final boolean consume(int streamId, int bytes) throws Http2Exception {
    if (upgraded && streamId == Http2CodecUtil.HTTP_UPGRADE_STREAM_ID) return false;
    return decoder().flowController().consumeBytes(connection().stream(streamId), bytes);
  }

  // Writing

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    try {
      if (message instanceof Http2DataFrame data)
        encoder()
            .writeData(
                ctx,
                streamOf(data).id,
                data.content(),
                data.padding(),
                data.isEndStream(),
                promise);
      else if (message instanceof Http2HeadersFrame headers) writeHeaders(ctx, headers, promise);
      else if (message instanceof Http2Frame frame) writeOther(ctx, frame, promise);
      else ctx.write(message, promise);
    } catch (Http2Exception | RuntimeException refused) {
      Writes.refuse(message, promise, refused);
    }
  }

  private static CodecStream streamOf(Http2StreamFrame frame) {
    if (frame.stream() instanceof CodecStream stream) return stream;
    throw new IllegalArgumentException(
        frame.name() + " has no stream of this connection. Set one with stream().");
  }

  private void writeHeaders(
      ChannelHandlerContext ctx, Http2HeadersFrame frame, ChannelPromise given)
      throws Http2Exception {
    CodecStream stream = streamOf(frame);
    if (stream.stream == null && stream.hasId() && !messages.opening.containsKey(stream.id))
      throw new IllegalStateException("Stream " + stream.id + " could not be opened");
    ChannelPromise promise = stream.hasId() ? given : assignId(ctx, stream, given);
    encoder()
        .writeHeaders(
            ctx, stream.id, frame.headers(), frame.padding(), frame.isEndStream(), promise);
    forgetIfNeverOpened(stream, promise);
  }

  private ChannelPromise assignId(
      ChannelHandlerContext ctx, CodecStream stream, ChannelPromise promise) throws Http2Exception {
    int id = connection().local().incrementAndGetNextStreamId();
    if (id < 0) {
      // So that a pool retires the connection, as it would for the peer's own GOAWAY.
      int last = connection().isServer() ? Integer.MAX_VALUE - 1 : Integer.MAX_VALUE;
      ctx.fireChannelRead(
          new DefaultHttp2GoAwayFrame(last, NO_ERROR.code(), Unpooled.EMPTY_BUFFER));
      throw new Http2NoMoreStreamIdsException();
    }
    stream.id = id;
    messages.opening.put(id, stream);
    return promise.unvoid();
  }

  private void forgetIfNeverOpened(CodecStream stream, ChannelPromise promise) {
    if (stream.stream == null && !promise.isVoid())
      promise.addListener(
          (ChannelFutureListener & IgnoresFailure) _ -> messages.opening.remove(stream.id));
  }

  private void writeOther(ChannelHandlerContext ctx, Http2Frame frame, ChannelPromise promise)
      throws Http2Exception {
    Http2ConnectionEncoder encoder = encoder();
    switch (frame) {
      case Http2WindowUpdateFrame update -> {
        int bytes = update.windowSizeIncrement();
        if (update.stream() != null) consume(streamOf(update).id, bytes);
        else decoder().flowController().incrementWindowSize(connection().connectionStream(), bytes);
        promise.trySuccess();
      }
      case Http2ResetFrame reset -> {
        int id = streamOf(reset).id;
        if (!connection().streamMayHaveExisted(id) && !messages.opening.containsKey(id))
          throw streamError(id, PROTOCOL_ERROR, "A stream that was never opened cannot be reset");
        encoder.writeRstStream(ctx, id, reset.errorCode(), promise);
      }
      case Http2PushPromiseFrame push -> {
        int id = streamOf(push).id;
        if (!(push.pushStream() instanceof CodecStream promised) || promised.hasId())
          throw new IllegalArgumentException(
              "A push needs a new stream. Set one with pushStream().");
        ChannelPromise written = assignId(ctx, promised, promise);
        encoder.writePushPromise(
            ctx, id, promised.id, push.http2Headers(), push.padding(), written);
        forgetIfNeverOpened(promised, written);
      }
      case Http2GoAwayFrame goAway ->
          encoder.writeGoAway(
              ctx, lastStreamIdFor(goAway), goAway.errorCode(), goAway.content(), promise);
      case Http2PingFrame ping -> encoder.writePing(ctx, ping.ack(), ping.content(), promise);
      case Http2SettingsFrame settings -> encoder.writeSettings(ctx, settings.settings(), promise);
      case Http2SettingsAckFrame _ -> encoder.writeSettingsAck(ctx, promise);
      case Http2PriorityFrame priority ->
          encoder.writePriority(
              ctx,
              streamOf(priority).id,
              priority.streamDependency(),
              priority.weight(),
              priority.exclusive(),
              promise);
      case Http2UnknownFrame unknown -> {
        Http2FrameStream stream = unknown.stream();
        int id = stream == null ? 0 : stream.id();
        encoder.writeFrame(
            ctx, unknown.frameType(), id, unknown.flags(), unknown.content(), promise);
      }
      default -> throw new UnsupportedMessageTypeException(frame);
    }
  }

  private int lastStreamIdFor(Http2GoAwayFrame frame) {
    if (frame.lastStreamId() >= 0)
      throw new IllegalArgumentException(
          "A GOAWAY that was read cannot be written. Make a new one.");
    long last = connection().remote().lastStreamCreated() + 2L * frame.extraStreamIds();
    return Math.clamp(last, 0, Integer.MAX_VALUE);
  }

  // Errors

  /** Tells the next handler of an error in what was read, and then closes. */
  @Override
  protected void onConnectionError(
      ChannelHandlerContext ctx,
      boolean outbound,
      Throwable cause,
      @Nullable Http2Exception error) {
    // A handler that closes when it hears of the error would send a GOAWAY that tells of none.
    unreportedFailure = () -> super.onConnectionError(ctx, outbound, cause, error);
    if (!outbound) ctx.fireExceptionCaught(cause);
    if (unreportedFailure != null) beforeClose();
  }

  /**
   * Tells the next handler, by an {@link Http2FrameStreamException}, and then resets the stream.
   */
  @Override
  protected final void onStreamError(
      ChannelHandlerContext ctx, boolean outbound, Throwable cause, StreamException error) {
    CodecStream stream = outbound ? null : messages.find(error.streamId());
    if (stream != null)
      ctx.fireExceptionCaught(new Http2FrameStreamException(stream, error.error(), cause));
    if (stream != null && stream.stream != null && stream.stream.isResetSent())
      countProvokedReset(ctx);
    else super.onStreamError(ctx, outbound, cause, error);
  }

  @Override
  protected final boolean isGracefulShutdownComplete() {
    return super.isGracefulShutdownComplete() && messages.opening.isEmpty();
  }
}
