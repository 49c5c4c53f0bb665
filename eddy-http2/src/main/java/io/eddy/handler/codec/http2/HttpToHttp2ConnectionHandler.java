package io.eddy.handler.codec.http2;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpMessage;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpScheme;
import io.eddy.handler.codec.http2.HttpConversionUtil.ExtensionHeaderNames;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.PromiseCombiner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes HTTP/1.1 messages as streams, one message at a time, and takes them over. A message goes
 * on the stream in its {@code x-http2-stream-id} header, or else on a new one. To read messages,
 * give it an {@link InboundHttp2ToHttpAdapter} as its listener.
 */
public class HttpToHttp2ConnectionHandler extends Http2ConnectionHandler {
  private final boolean validate;
  private final @Nullable HttpScheme scheme;
  private int streamId;
  private boolean inInterimResponse;

  protected HttpToHttp2ConnectionHandler(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings,
      boolean validateHeaders) {
    this(decoder, encoder, initialSettings, validateHeaders, false);
  }

  protected HttpToHttp2ConnectionHandler(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings,
      boolean validateHeaders,
      boolean decoupleCloseAndGoAway) {
    this(decoder, encoder, initialSettings, validateHeaders, decoupleCloseAndGoAway, null);
  }

  protected HttpToHttp2ConnectionHandler(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings,
      boolean validateHeaders,
      boolean decoupleCloseAndGoAway,
      @Nullable HttpScheme httpScheme) {
    this(
        decoder,
        encoder,
        initialSettings,
        validateHeaders,
        decoupleCloseAndGoAway,
        true,
        httpScheme);
  }

  /** The scheme is for requests that name none. */
  protected HttpToHttp2ConnectionHandler(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings,
      boolean validateHeaders,
      boolean decoupleCloseAndGoAway,
      boolean flushPreface,
      @Nullable HttpScheme httpScheme) {
    super(decoder, encoder, initialSettings, decoupleCloseAndGoAway, flushPreface);
    validate = validateHeaders;
    scheme = httpScheme;
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    if (!(message instanceof HttpMessage || message instanceof HttpContent)) {
      ctx.write(message, promise);
      return;
    }
    boolean endsInterimResponse = inInterimResponse && !(message instanceof HttpMessage);
    inInterimResponse = ToHttp2.startsInterimResponse(message);
    List<Http2StreamFrame> frames;
    try {
      if (message instanceof HttpMessage head) {
        Integer given = head.headers().getInt(ExtensionHeaderNames.STREAM_ID.text());
        if (given == null && connection().isServer())
          throw new IllegalArgumentException(
              "A response needs its request's x-http2-stream-id header");
        streamId = given != null ? given : connection().local().incrementAndGetNextStreamId();
      }
      frames =
          endsInterimResponse
              ? List.of()
              : ToHttp2.frames(
                  (HttpObject) message, scheme == null ? null : scheme.name(), validate);
    } catch (RuntimeException refused) {
      Writes.refuse(message, promise, refused);
      return;
    }
    ReferenceCountUtil.release(message);
    int id = streamId;
    var parts = new PromiseCombiner(ctx.executor());
    for (Http2StreamFrame frame : frames) parts.add(write(ctx, id, frame, Writes.unobserved(ctx)));
    parts.finish(promise.unvoid());
  }

  private ChannelFuture write(
      ChannelHandlerContext ctx, int id, Http2StreamFrame frame, ChannelPromise promise) {
    return switch (frame) {
      case Http2HeadersFrame headers ->
          encoder().writeHeaders(ctx, id, headers.headers(), 0, headers.isEndStream(), promise);
      case Http2DataFrame data ->
          encoder().writeData(ctx, id, data.content(), 0, data.isEndStream(), promise);
      default -> encoder().writeRstStream(ctx, id, ((Http2ResetFrame) frame).errorCode(), promise);
    };
  }
}
