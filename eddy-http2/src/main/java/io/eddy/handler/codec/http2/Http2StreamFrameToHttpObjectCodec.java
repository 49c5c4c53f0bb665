package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.MessageToMessageCodec;
import io.eddy.handler.codec.http.DefaultHttpContent;
import io.eddy.handler.codec.http.DefaultLastHttpContent;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpScheme;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.ssl.SslHandler;
import io.eddy.util.AttributeKey;
import java.util.List;

/**
 * Lets handlers that were written for HTTP/1.1 serve a stream. Add it first in the stream's
 * pipeline. A message without a body is read as a full one, and any other as a head and contents.
 * It releases what it converts, and the next handler owns the result.
 */
@ChannelHandler.Sharable
public class Http2StreamFrameToHttpObjectCodec
    extends MessageToMessageCodec<Http2StreamFrame, HttpObject> {
  private static final AttributeKey<Boolean> IN_INTERIM_RESPONSE =
      AttributeKey.valueOf(Http2StreamFrameToHttpObjectCodec.class, "inInterimResponse");

  /** Marks a stream whose head was refused. Handlers must not get its body without that. */
  private static final AttributeKey<Boolean> REFUSED =
      AttributeKey.valueOf(Http2StreamFrameToHttpObjectCodec.class, "REFUSED");

  private final boolean isServer;
  private final boolean validate;

  public Http2StreamFrameToHttpObjectCodec(boolean isServer) {
    this(isServer, true);
  }

  public Http2StreamFrameToHttpObjectCodec(boolean isServer, boolean validateHeaders) {
    this.isServer = isServer;
    validate = validateHeaders;
  }

  @Override
  public boolean acceptInboundMessage(Object message) throws Exception {
    return message instanceof Http2HeadersFrame || message instanceof Http2DataFrame;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, Http2StreamFrame frame, List<Object> out)
      throws Exception {
    if (ctx.channel().hasAttr(REFUSED)) return;
    if (frame instanceof Http2DataFrame data) {
      ByteBuf content = data.content().retain();
      out.add(
          data.isEndStream()
              ? new DefaultLastHttpContent(content, validate)
              : new DefaultHttpContent(content));
    } else if (frame instanceof Http2HeadersFrame headers) {
      try {
        out.add(convert(ctx, headers));
      } catch (Http2Exception malformed) {
        ctx.channel().attr(REFUSED).set(true);
        ctx.fireExceptionCaught(malformed); // First, since the reset closes the channel.
        ctx.writeAndFlush(new DefaultHttp2ResetFrame(malformed.error()));
        ctx.close();
      }
    }
  }

  private HttpObject convert(ChannelHandlerContext ctx, Http2HeadersFrame frame)
      throws Http2Exception {
    Http2Headers headers = frame.headers();
    Http2FrameStream stream = frame.stream();
    int id = stream == null ? 0 : stream.id();
    CharSequence status = isServer ? null : headers.status();
    if (frame.isEndStream() && status == null && headers.method() == null) {
      var last = new DefaultLastHttpContent(Unpooled.EMPTY_BUFFER, validate);
      ToHttp1.addFields(id, headers, last.trailingHeaders(), true, isServer);
      return last;
    }
    if (isServer && frame.isEndStream())
      return HttpConversionUtil.toFullHttpRequest(id, headers, ctx.alloc(), validate);
    if (frame.isEndStream() || MessageRules.isInformational(status)) {
      FullHttpResponse whole =
          HttpConversionUtil.toFullHttpResponse(id, headers, ctx.alloc(), validate);
      // Over HTTP/1.1, a response with no length would last until the connection closes.
      if (frame.isEndStream()
          && !MessageRules.isBodiless(status)
          && !HttpUtil.isContentLengthSet(whole)) HttpUtil.setContentLength(whole, 0);
      return whole;
    }
    HttpMessage head =
        isServer
            ? HttpConversionUtil.toHttpRequest(id, headers, validate)
            : HttpConversionUtil.toHttpResponse(id, headers, validate);
    if (!HttpUtil.isContentLengthSet(head) && !MessageRules.isBodiless(status))
      head.headers().add(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
    return head;
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    Channel stream = ctx.channel();
    boolean wasInterim =
        stream.hasAttr(IN_INTERIM_RESPONSE)
            && stream.attr(IN_INTERIM_RESPONSE).getAndSet(null) != null;
    if (ToHttp2.startsInterimResponse(message)) stream.attr(IN_INTERIM_RESPONSE).set(true);
    if (wasInterim && message instanceof LastHttpContent end && !(message instanceof HttpMessage)) {
      end.release();
      promise.trySuccess();
    } else {
      super.write(ctx, message, promise);
    }
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, HttpObject object, List<Object> out)
      throws Exception {
    CharSequence scheme =
        object instanceof HttpRequest
            ? (isSsl(ctx) ? HttpScheme.HTTPS : HttpScheme.HTTP).name()
            : null;
    out.addAll(ToHttp2.frames(object, scheme, validate));
  }

  /** Decides the scheme of a request that names none. */
  protected boolean isSsl(ChannelHandlerContext ctx) {
    Channel connection =
        ctx.channel() instanceof Http2StreamChannel stream
            ? requireNonNull(stream.parent())
            : ctx.channel();
    return connection.pipeline().get(SslHandler.class) != null;
  }
}
