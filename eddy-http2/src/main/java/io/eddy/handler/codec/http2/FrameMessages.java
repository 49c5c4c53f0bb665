package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a listener's calls into the messages and events of an {@link Http2FrameCodec}. */
abstract class FrameMessages extends Http2EventAdapter
    implements Http2RemoteFlowController.Listener {
  private final Http2Connection connection;
  private final Http2Connection.PropertyKey key;

  /** The streams that this end has given an id, and that the connection does not have yet. */
  final Map<Integer, CodecStream> opening = new HashMap<>();

  @Nullable ChannelHandlerContext ctx;

  /** The streams' channels then tell of changes, in place of events. */
  boolean multiplexed;

  FrameMessages(Http2Connection connection, Http2Connection.PropertyKey key) {
    this.connection = connection;
    this.key = key;
  }

  abstract Http2StreamFrame unknownFrame(byte type, int id, Http2Flags flags, ByteBuf payload);

  @Nullable CodecStream find(int id) {
    Http2Stream stream = connection.stream(id);
    return stream == null ? null : stream.getProperty(key);
  }

  // Changes of the connection

  @Override
  public void onStreamAdded(Http2Stream stream) {
    CodecStream own = opening.isEmpty() ? null : opening.remove(stream.id());
    if (own == null) own = new CodecStream();
    own.id = stream.id();
    own.stream = (ConnectionStream) stream;
    own.stream.hasChannel = own.channel != null;
    stream.setProperty(key, own);
  }

  @Override
  public void onStreamActive(Http2Stream stream) {
    // Whoever opened a stream by writing to it needs no telling.
    if (connection.remote().created(stream) || stream.id() == Http2CodecUtil.HTTP_UPGRADE_STREAM_ID)
      fire(stream, Http2FrameStreamEvent.Type.State);
  }

  @Override
  public void onStreamHalfClosed(Http2Stream stream) {
    fire(stream, Http2FrameStreamEvent.Type.State);
  }

  @Override
  public void onStreamClosed(Http2Stream stream) {
    fire(stream, Http2FrameStreamEvent.Type.State);
  }

  @Override
  public void writabilityChanged(Http2Stream stream) {
    fire(stream, Http2FrameStreamEvent.Type.Writability);
  }

  private void fire(Http2Stream stream, Http2FrameStreamEvent.Type type) {
    CodecStream own = stream.getProperty(key);
    if (own == null || ctx == null) return;
    if (own.channel != null) {
      if (stream.state() == Http2Stream.State.CLOSED) own.channel.onStreamClosed();
    } else if (!multiplexed || stream.id() == Http2CodecUtil.HTTP_UPGRADE_STREAM_ID) {
      ctx.fireUserEventTriggered(new Http2FrameStreamEvent(own, type));
    }
  }

  // Frames

  @Override
  public int onDataRead(
      ChannelHandlerContext ctx, int id, ByteBuf data, int padding, boolean isLast) {
    ctx.fireChannelRead(new DefaultHttp2DataFrame(data.retain(), isLast, padding).stream(find(id)));
    return 0; // Whoever reads the frame reopens the window.
  }

  @Override
  public void onHeadersRead(
      ChannelHandlerContext ctx, int id, Http2Headers headers, int padding, boolean isLast) {
    ctx.fireChannelRead(new DefaultHttp2HeadersFrame(headers, isLast, padding).stream(find(id)));
  }

  @Override
  public void onHeadersRead(
      ChannelHandlerContext ctx,
      int id,
      Http2Headers headers,
      int dependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean isLast) {
    onHeadersRead(ctx, id, headers, padding, isLast);
  }

  @Override
  public void onPriorityRead(
      ChannelHandlerContext ctx, int id, int dependency, short weight, boolean exclusive) {
    CodecStream stream = find(id);
    if (stream != null)
      ctx.fireChannelRead(
          new DefaultHttp2PriorityFrame(dependency, weight, exclusive).stream(stream));
  }

  @Override
  public void onRstStreamRead(ChannelHandlerContext ctx, int id, long errorCode) {
    ctx.fireChannelRead(new DefaultHttp2ResetFrame(errorCode).stream(find(id)));
  }

  @Override
  public void onWindowUpdateRead(ChannelHandlerContext ctx, int id, int increment) {
    CodecStream stream = find(id);
    if (stream != null)
      ctx.fireChannelRead(new DefaultHttp2WindowUpdateFrame(increment).stream(stream));
  }

  @Override
  public void onPushPromiseRead(
      ChannelHandlerContext ctx, int id, int promisedId, Http2Headers headers, int padding) {
    ctx.fireChannelRead(
        new DefaultHttp2PushPromiseFrame(headers, padding)
            .pushStream(requireNonNull(find(promisedId))).stream(find(id)));
  }

  @Override
  public void onUnknownFrame(
      ChannelHandlerContext ctx, byte type, int id, Http2Flags flags, ByteBuf payload) {
    CodecStream stream = find(id);
    if (stream != null) ctx.fireChannelRead(unknownFrame(type, id, flags, payload).stream(stream));
  }

  @Override
  public void onSettingsRead(ChannelHandlerContext ctx, Http2Settings settings) {
    ctx.fireChannelRead(new DefaultHttp2SettingsFrame(settings));
  }

  @Override
  public void onSettingsAckRead(ChannelHandlerContext ctx) {
    ctx.fireChannelRead(Http2SettingsAckFrame.INSTANCE);
  }

  @Override
  public void onPingRead(ChannelHandlerContext ctx, long data) {
    ctx.fireChannelRead(new DefaultHttp2PingFrame(data, false));
  }

  @Override
  public void onPingAckRead(ChannelHandlerContext ctx, long data) {
    ctx.fireChannelRead(new DefaultHttp2PingFrame(data, true));
  }

  @Override
  public void onGoAwayRead(
      ChannelHandlerContext ctx, int lastStreamId, long errorCode, ByteBuf debugData) {
    ctx.fireChannelRead(new DefaultHttp2GoAwayFrame(lastStreamId, errorCode, debugData.retain()));
  }
}
