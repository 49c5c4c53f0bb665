package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.ENHANCE_YOUR_CALM;
import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpMessage;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http2.HttpConversionUtil.ExtensionHeaderNames;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.HeldInput;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * A listener that gathers each stream into a {@link FullHttpMessage}, with the stream's id in an
 * {@code x-http2-stream-id} header, and fires it. The next handler releases it. A stream that is
 * reset is reported to {@code exceptionCaught}, and one whose body is too long is reset.
 */
public class InboundHttp2ToHttpAdapter extends Http2EventAdapter {
  protected final Http2Connection connection;
  protected final boolean validateHttpHeaders;

  private final Http2Connection.PropertyKey key;
  private final int maxContentLength;
  private final boolean propagateSettings;
  private @Nullable HeldInput charge;
  private long gathered;

  /** A message, with the length for which the budget has been charged. */
  private static final class Unfinished {
    final FullHttpMessage message;
    int charged;

    Unfinished(FullHttpMessage message) {
      this.message = message;
    }
  }

  protected InboundHttp2ToHttpAdapter(
      Http2Connection connection,
      int maxContentLength,
      boolean validateHttpHeaders,
      boolean propagateSettings) {
    this.connection = requireNonNull(connection, "connection");
    this.maxContentLength = Checks.positive(maxContentLength, "maxContentLength");
    this.validateHttpHeaders = validateHttpHeaders;
    this.propagateSettings = propagateSettings;
    key = connection.newKey();
  }

  protected final @Nullable FullHttpMessage getMessage(Http2Stream stream) {
    Unfinished held = stream.getProperty(key);
    return held == null ? null : held.message;
  }

  protected final void putMessage(Http2Stream stream, FullHttpMessage message) {
    if (getMessage(stream) == message) return;
    removeMessage(stream, true);
    stream.setProperty(key, new Unfinished(message));
  }

  protected final void removeMessage(Http2Stream stream, boolean release) {
    Unfinished held = stream.removeProperty(key);
    if (held == null) return;
    if (release) held.message.release();
    gathered -= held.charged;
    if (charge != null) charge.set(gathered);
  }

  @Override
  public void onStreamRemoved(Http2Stream stream) {
    removeMessage(stream, true);
  }

  /** Makes a message with empty content for a stream's first headers. */
  protected FullHttpMessage newMessage(
      Http2Stream stream, Http2Headers headers, boolean validate, ByteBufAllocator alloc)
      throws Http2Exception {
    return connection.isServer()
        ? HttpConversionUtil.toFullHttpRequest(stream.id(), headers, alloc, validate)
        : HttpConversionUtil.toFullHttpResponse(stream.id(), headers, alloc, validate);
  }

  /** Passes a message on. {@code release} is for what the stream still holds. */
  protected void fireChannelRead(
      ChannelHandlerContext ctx, FullHttpMessage message, boolean release, Http2Stream stream) {
    removeMessage(stream, release);
    int length = message.content().readableBytes();
    // A response to HEAD states the length of a body that it does not have.
    if (length > 0 || !HttpUtil.isContentLengthSet(message))
      HttpUtil.setContentLength(message, length);
    ctx.fireChannelRead(message);
  }

  private Http2Stream stream(int id) {
    return requireNonNull(connection.stream(id));
  }

  @Override
  public void onHeadersRead(
      ChannelHandlerContext ctx, int id, Http2Headers headers, int padding, boolean isLast)
      throws Http2Exception {
    Http2Stream stream = stream(id);
    FullHttpMessage message = getMessage(stream);
    if (message == null) {
      message = newMessage(stream, headers, validateHttpHeaders, ctx.alloc());
      putMessage(stream, message);
    } else {
      // What a promise has left is the request, and these are the head of its response.
      boolean isTrailers = headers.status() == null;
      if (!isTrailers && message instanceof HttpResponse response)
        response.setStatus(ToHttp1.status(id, headers.status()));
      HttpConversionUtil.addHttp2ToHttpHeaders(id, headers, message, isTrailers);
    }
    if (isLast || MessageRules.isInformational(headers.status())) {
      fireChannelRead(ctx, message, false, stream);
    } else if (message instanceof FullHttpRequest request
        && request.headers().contains(HttpHeaderNames.EXPECT)) {
      // The client waits for an answer to the head, so that goes first, by itself.
      FullHttpMessage whole = request.replace(ctx.alloc().buffer(0));
      whole.headers().remove(HttpHeaderNames.EXPECT);
      request.headers().remove(HttpHeaderNames.CONTENT_LENGTH);
      fireChannelRead(ctx, request, false, stream);
      if (connection.stream(id) == null) whole.release();
      else putMessage(stream, whole);
    }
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
      boolean isLast)
      throws Http2Exception {
    onHeadersRead(ctx, id, headers, padding, isLast);
  }

  @Override
  public int onDataRead(
      ChannelHandlerContext ctx, int id, ByteBuf data, int padding, boolean isLast)
      throws Http2Exception {
    Http2Stream stream = stream(id);
    Unfinished held = stream.getProperty(key);
    if (held == null)
      throw streamError(id, PROTOCOL_ERROR, "Stream %d has data, but no message", id);
    int length = data.readableBytes();
    ByteBuf content = held.message.content();
    if (length > maxContentLength - content.readableBytes()) {
      Http2Exception tooLong =
          streamError(
              id,
              ENHANCE_YOUR_CALM,
              "The body of stream %d exceeds maxContentLength, %d",
              id,
              maxContentLength);
      ctx.fireExceptionCaught(tooLong);
      throw tooLong;
    }
    content.writeBytes(data, data.readerIndex(), length);
    if (isLast) {
      fireChannelRead(ctx, held.message, false, stream);
    } else {
      held.charged += length;
      gathered += length;
      if (charge == null) charge = Flow.of(ctx.channel()).heldInput();
      charge.set(gathered);
    }
    return length + padding;
  }

  @Override
  public void onPushPromiseRead(
      ChannelHandlerContext ctx, int id, int promisedId, Http2Headers headers, int padding)
      throws Http2Exception {
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.OK,
            ctx.alloc().buffer(0),
            validateHttpHeaders);
    putMessage(stream(promisedId), response);
    ToHttp1.addFields(promisedId, headers, response.headers(), false, true);
    response.headers().setInt(ExtensionHeaderNames.STREAM_PROMISE_ID.text(), id);
    CharSequence path = headers.path();
    if (path != null) response.headers().set(ExtensionHeaderNames.PATH.text(), path);
  }

  @Override
  public void onRstStreamRead(ChannelHandlerContext ctx, int id, long errorCode)
      throws Http2Exception {
    Http2Stream stream = stream(id);
    FullHttpMessage message = getMessage(stream);
    if (message != null) onRstStreamRead(stream, message);
    ctx.fireExceptionCaught(
        streamError(
            id,
            requireNonNullElse(Http2Error.valueOf(errorCode), INTERNAL_ERROR),
            "The peer reset stream %d",
            id));
  }

  /** Drops the unfinished message of a stream that the peer has reset. */
  protected void onRstStreamRead(Http2Stream stream, FullHttpMessage message) {
    removeMessage(stream, true);
  }

  @Override
  public void onSettingsRead(ChannelHandlerContext ctx, Http2Settings settings)
      throws Http2Exception {
    if (propagateSettings) ctx.fireChannelRead(settings);
  }
}
