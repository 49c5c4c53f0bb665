package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.socket.ChannelInputShutdownReadComplete;
import io.eddy.channel.socket.ChannelOutputShutdownEvent;
import io.eddy.handler.codec.http2.Http2Stream.State;
import io.eddy.handler.ssl.SslCloseCompletionEvent;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Gives each stream an {@link Http2StreamChannel}. Add it behind an {@link Http2FrameCodec}, on the
 * channel's own loop. Frames of the whole connection, such as SETTINGS, go on to the next handler.
 * {@link Http2StreamChannelBootstrap} opens a stream from this end.
 *
 * {@snippet :
 * ChannelHandler streams = ChannelInitializer.of(stream -> stream.pipeline().addLast(
 *     new Http2StreamFrameToHttpObjectCodec(true), new HttpObjectAggregator(1 << 20), handler));
 * pipeline.addLast(Http2FrameCodecBuilder.forServer().build(), new Http2MultiplexHandler(streams));
 * }
 */
public final class Http2MultiplexHandler extends Http2ChannelDuplexHandler {
  private final ChannelHandler inboundStreamHandler;
  private final @Nullable ChannelHandler upgradeStreamHandler;
  private @Nullable StreamChannels channels;

  /** The handler is added to each stream that the peer opens, so it must be sharable. */
  public Http2MultiplexHandler(ChannelHandler inboundStreamHandler) {
    this(inboundStreamHandler, null);
  }

  /** The second handler is for a client's stream 1, with the response to its h2c upgrade. */
  public Http2MultiplexHandler(
      ChannelHandler inboundStreamHandler, @Nullable ChannelHandler upgradeStreamHandler) {
    this.inboundStreamHandler = requireNonNull(inboundStreamHandler, "inboundStreamHandler");
    this.upgradeStreamHandler = upgradeStreamHandler;
  }

  @Override
  protected void handlerAdded0(ChannelHandlerContext ctx) {
    ChannelHandlerContext codecContext = requireNonNull(ctx.pipeline().context(codec()));
    if (ctx.executor() != ctx.channel().eventLoop() || codecContext.executor() != ctx.executor())
      throw new IllegalStateException(
          "The codec and the multiplexer must run on the channel's loop. Give the streams' handlers the executor.");
    var own = new StreamChannels(ctx, codec());
    codec().multiplex(() -> own.forEach(StreamChannel::forwardAllWrites));
    channels = own;
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext ctx) {
    if (channels != null) channels.end();
  }

  private StreamChannels channels() {
    return requireNonNull(channels);
  }

  StreamChannel newOutboundStream() {
    return channels().add((CodecStream) newStream());
  }

  private StreamChannel open(
      ChannelHandlerContext ctx, CodecStream stream, ChannelHandler handler) {
    StreamChannel channel = channels().add(stream);
    try {
      channel.pipeline().addLast(handler);
      ctx.channel().eventLoop().register(channel, channel.voidPromise());
    } catch (RuntimeException failure) {
      channel.close();
      ctx.fireExceptionCaught(failure);
    }
    return channel;
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (message instanceof Http2StreamFrame frame && frame.stream() instanceof CodecStream stream) {
      StreamChannel channel = stream.channel;
      // Only now, so that a request which is refused costs no channel.
      if (channel == null
          && frame instanceof Http2HeadersFrame
          && codec().connection().remote().isValidStreamId(stream.id))
        channel = open(ctx, stream, inboundStreamHandler);
      if (channel == null) ctx.fireChannelRead(frame);
      else if (frame instanceof Http2HeadersFrame || frame instanceof Http2DataFrame)
        channels().frameRead(channel, frame);
      else if (frame instanceof Http2ResetFrame || frame instanceof Http2PriorityFrame)
        channel.eventRead(frame);
      else if (!(frame instanceof Http2WindowUpdateFrame)) channels().frameRead(channel, frame);
    } else {
      if (message instanceof Http2GoAwayFrame goAway) tellUnprocessedStreams(goAway);
      ctx.fireChannelRead(message);
    }
  }

  private void tellUnprocessedStreams(Http2GoAwayFrame goAway) {
    Http2Connection.Endpoint<?> local = codec().connection().local();
    channels()
        .forEach(channel -> {
          int id = channel.stream().id();
          if (id > goAway.lastStreamId() && local.isValidStreamId(id))
            channel.eventRead(goAway.retainedDuplicate());
        });
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    channels().readComplete();
    ctx.fireChannelReadComplete();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    if (event instanceof Http2FrameStreamEvent change
        && change.stream() instanceof CodecStream stream) {
      if (isClientsUpgrade(stream)) openUpgradeStream(ctx, stream);
      return;
    }
    if (event instanceof ChannelInputShutdownReadComplete
        || event instanceof ChannelOutputShutdownEvent
        || event instanceof SslCloseCompletionEvent)
      channels().forEach(channel -> channel.eventRead(event));
    ctx.fireUserEventTriggered(event);
  }

  private boolean isClientsUpgrade(CodecStream stream) {
    return stream.id == Http2CodecUtil.HTTP_UPGRADE_STREAM_ID
        && stream.state() == State.HALF_CLOSED_LOCAL
        && !channels().isServer();
  }

  private void openUpgradeStream(ChannelHandlerContext ctx, CodecStream stream)
      throws Http2Exception {
    if (upgradeStreamHandler == null)
      throw connectionError(
          INTERNAL_ERROR, "An upgrade needs an Http2MultiplexHandler with an upgradeStreamHandler");
    open(ctx, stream, upgradeStreamHandler);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    Throwable inner = requireNonNullElse(cause.getCause(), cause);
    if (cause instanceof Http2FrameStreamException error
        && error.stream() instanceof CodecStream stream
        && stream.channel != null) {
      stream.channel.errorRead(error.error(), inner);
    } else if (cause instanceof Http2MultiplexActiveStreamsException) {
      channels().forEach(channel -> channel.pipeline().fireExceptionCaught(inner));
    } else {
      if (inner instanceof SSLException)
        channels().forEach(channel -> channel.pipeline().fireExceptionCaught(cause));
      ctx.fireExceptionCaught(cause);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    channels().readComplete();
    ctx.fireChannelInactive();
  }
}
