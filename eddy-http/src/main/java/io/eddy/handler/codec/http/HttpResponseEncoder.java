package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.EncoderException;
import io.eddy.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/**
 * Encodes responses. Alone it cannot know which answer HEAD; {@link HttpServerCodec} does. It runs
 * on its context's executor, and releases what it encodes.
 */
public class HttpResponseEncoder extends HttpObjectEncoder<HttpResponse> {
  private static final int STATUS_END = "HTTP/1.1 200".length();
  private static final Overrides ENCODE_HOOK = new Overrides(OWN, "encode");

  private final boolean hasOwnEncode = ENCODE_HOOK.get(getClass());
  @Nullable Exchanges exchanges;
  @Nullable ChannelHandlerContext context;
  private boolean interim;
  private boolean switched;
  private boolean endsWithConnection;

  /** The peer takes whatever follows the latest response for more of its body. */
  private boolean undelimited;

  public HttpResponseEncoder() {}

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    context = ctx;
    if (exchanges == null) Exchanges.pairUp(ctx);
  }

  @Override
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return message instanceof HttpResponse
        || (!(message instanceof HttpRequest) && super.acceptOutboundMessage(message));
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    Exchanges paired = exchanges;
    Throwable objection =
        paired != null && message instanceof HttpResponse response
            ? paired.objection(response)
            : null;
    if (objection != null) {
      ReferenceCountUtil.release(message);
      requireNonNull(paired).settleNow();
      promise.tryFailure(
          new EncoderException("The response was not sent, as its request was refused", objection));
      return;
    }
    if (message instanceof HttpResponse response
        && response.status().isInterim()
        && paired != null
        && paired.current().http10()) {
      // An HTTP/1.0 client would take it for the answer.
      ReferenceCountUtil.release(message);
      ctx.write(Unpooled.EMPTY_BUFFER, promise);
      return;
    }
    if (paired != null && !isInMessage() && message instanceof ByteBuf raw)
      countIfResponse(paired, raw);
    if (!hasOwnEncode && isSmall(message)) writeSmall(ctx, message, promise);
    else super.write(ctx, message, promise);
    if (paired == null) return;
    if (endsWithConnection && !isInMessage()) {
      endsWithConnection = false;
      ctx.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }
    paired.afterWrite();
  }

  /** A close does not wait out the handlers' time to answer a bad request. */
  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    if (exchanges != null) exchanges.settleNow();
    ctx.close(promise);
  }

  /** Whether the peer would take another response for part of the latest. */
  final boolean isInBody() {
    return isInMessage() || undelimited;
  }

  final void writeOwn(ChannelHandlerContext ctx, FullHttpResponse response) {
    if (undelimited) {
      response.release();
      return;
    }
    try {
      super.write(ctx, response, ctx.newPromise());
    } catch (Exception failure) {
      ctx.fireExceptionCaught(failure);
    }
  }

  @Override
  protected boolean isContentAlwaysEmpty(HttpResponse response) {
    int code = response.status().code();
    return code < 200 ? code >= 100 : code == 204 || code == 205 || code == 304;
  }

  // These two give a compiled subclass the descriptors that it calls.

  @Override
  protected void sanitizeHeadersBeforeEncode(HttpResponse response, boolean isAlwaysEmpty) {}

  @Override
  protected void encodeInitialLine(ByteBuf buffer, HttpResponse response) throws Exception {
    super.encodeInitialLine(buffer, response);
  }

  @Override
  final void writeStartLine(HeadWriter head, HttpResponse response) {
    response.status().writeLine(head, response.protocolVersion());
  }

  @Override
  final Body bodyOf(HttpResponse response) {
    Exchanges.Asked asked = exchanges == null ? Exchanges.Asked.ORDINARY : exchanges.current();
    int code = response.status().code();
    interim = response.status().isInterim();
    undelimited = false;
    switched = code == 101 || (asked.connect() && code / 100 == 2);
    if (switched) return Body.RAW;
    if (interim || code == 204 || code == 205) return Body.FORBIDDEN;
    boolean cannotBeChunked = asked.http10() && HttpUtil.isTransferEncodingChunked(response);
    if (code == 304 || asked.head()) return cannotBeChunked ? Body.FORBIDDEN : Body.OMITTED;
    endsWithConnection = cannotBeChunked;
    if (!endsWithConnection) return Body.AS_DECLARED;
    // An HTTP/1.0 client cannot read chunks.
    response.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    requireNonNull(exchanges).stopReading();
    undelimited = true;
    return Body.RAW;
  }

  /** A 205 has no body, yet is framed like any other response. */
  @Override
  final void frameUndeclared(HeadWriter head, HttpResponse response, Body body) {
    undelimited |= body == Body.AS_DECLARED;
    if (body == Body.FORBIDDEN && response.status().code() == 205)
      head.field(HttpHeaderNames.CONTENT_LENGTH, "0");
  }

  @Override
  final @Nullable Throwable objectionToEnd() {
    return exchanges == null ? null : exchanges.objectionToEnd();
  }

  @Override
  final void messageEnded() {
    if (exchanges != null && !interim) exchanges.responseEnded(switched);
  }

  /** A program may write a response that it has encoded itself, which answers a request too. */
  private static void countIfResponse(Exchanges exchanges, ByteBuf raw) {
    if (raw.refCnt() == 0 || raw.readableBytes() < STATUS_END) return;
    String start = raw.toString(raw.readerIndex(), STATUS_END, US_ASCII);
    if (!start.startsWith("HTTP/1.")) return;
    char kind = start.charAt(STATUS_END - 3);
    boolean switches = start.endsWith("101") || (kind == '2' && exchanges.current().connect());
    if (switches || kind != '1') exchanges.responseEnded(switches);
  }
}
