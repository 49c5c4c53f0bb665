package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.handler.codec.http.FullHttpMessage;
import io.eddy.handler.codec.http.HttpScheme;
import io.eddy.handler.codec.http2.HttpConversionUtil.ExtensionHeaderNames;
import io.eddy.util.ReferenceCountUtil;
import java.util.List;

/** Gives each {@link FullHttpMessage} that it reads to a listener as frames, and releases it. */
public class InboundHttpToHttp2Adapter extends ChannelInboundHandlerAdapter {
  private final Http2Connection connection;
  private final Http2FrameListener listener;

  public InboundHttpToHttp2Adapter(Http2Connection connection, Http2FrameListener listener) {
    this.connection = requireNonNull(connection, "connection");
    this.listener = requireNonNull(listener, "listener");
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!(message instanceof FullHttpMessage whole)) {
      ctx.fireChannelRead(message);
      return;
    }
    try {
      Integer given = whole.headers().getInt(ExtensionHeaderNames.STREAM_ID.text());
      int id = given != null ? given : connection.remote().incrementAndGetNextStreamId();
      Http2Stream known = connection.stream(id);
      Http2Stream stream = known != null ? known : connection.remote().createStream(id, false);
      deliver(ctx, id, whole, listener);
      stream.closeRemoteSide();
    } finally {
      whole.release();
    }
  }

  /** The message is only lent. */
  static void deliver(
      ChannelHandlerContext ctx, int id, FullHttpMessage message, Http2FrameListener listener)
      throws Http2Exception {
    List<Http2StreamFrame> frames =
        ToHttp2.frames(message.duplicate(), HttpScheme.HTTP.name(), true);
    try {
      for (Http2StreamFrame frame : frames) {
        if (frame instanceof Http2HeadersFrame headers)
          listener.onHeadersRead(ctx, id, headers.headers(), 0, headers.isEndStream());
        else if (frame instanceof Http2DataFrame data)
          listener.onDataRead(ctx, id, data.content(), 0, data.isEndStream());
      }
    } finally {
      frames.forEach(ReferenceCountUtil::release);
    }
  }
}
