package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToMessageDecoder;
import io.eddy.handler.codec.PrematureChannelClosureException;
import io.eddy.handler.codec.http.internal.Gathered;
import io.eddy.util.internal.Checks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins a head and its contents into a {@link FullHttpMessage}, and answers {@code Expect}. A
 * request past the limit gets 413 and an unknown expectation 417; the connection is then closed. A
 * message whose body is malformed is replaced by a placeholder with a failed result. It runs on its
 * context's executor, and releases the pieces. The next handler owns the whole.
 */
public class HttpObjectAggregator extends MessageToMessageDecoder<HttpObject> {
  private final int maxContentLength;
  private final Gathered body;
  private @Nullable HttpMessage head;
  private boolean refused;

  public HttpObjectAggregator(int maxContentLength) {
    super(HttpObject.class);
    this.maxContentLength = Checks.notNegative(maxContentLength, "maxContentLength");
    this.body = new Gathered(maxContentLength);
  }

  public final int maxContentLength() {
    return maxContentLength;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, HttpObject message, List<Object> out)
      throws Exception {
    if (refused) return;
    if (message instanceof FullHttpMessage full) {
      out.add(full.retain());
      return;
    }
    if (message instanceof HttpMessage start && start.decoderResult().isFailure()) {
      discard(); // No body need follow it.
      out.add(join(start, Unpooled.buffer(0), new DefaultHttpHeaders()));
    } else if (message instanceof HttpMessage start) {
      begin(ctx, start);
    }
    if (head != null && message instanceof HttpContent content) add(ctx, head, content, out);
  }

  private void begin(ChannelHandlerContext ctx, HttpMessage start) throws Exception {
    discard();
    boolean expectsContinue = HttpUtil.is100ContinueExpected(start);
    if (!expectsContinue && HttpUtil.hasExpectation(start)) {
      refuse(
          ctx,
          (HttpRequest) start,
          new UnsupportedHttpException(
              HttpResponseStatus.EXPECTATION_FAILED, "Only 100-continue can be expected"));
    } else if (start instanceof HttpRequest request
        && HttpUtil.getContentLength(start, 0L) > maxContentLength) {
      // A response is measured as it comes: one to HEAD declares a length that it does not have.
      if (expectsContinue) refuse(ctx, request, tooLong());
      else handleOversizedMessage(ctx, start);
    } else {
      head = start;
      body.expect(HttpUtil.getContentLength(start, 0L));
      if (expectsContinue)
        HttpServerExpectContinueHandler.proceed(
            ctx, (HttpRequest) start, HttpServerExpectContinueHandler.newContinue());
    }
  }

  private void add(
      ChannelHandlerContext ctx, HttpMessage start, HttpContent content, List<Object> out)
      throws Exception {
    Throwable failure = content.decoderResult().cause();
    if (failure != null) {
      discard();
      if (failure instanceof PrematureChannelClosureException premature) throw premature;
      FullHttpMessage placeholder =
          start instanceof HttpRequest ? RequestParser.placeholder() : ResponseParser.placeholder();
      placeholder.setDecoderResult(content.decoderResult());
      out.add(placeholder);
    } else if (!body.add(ctx, content.content(), content instanceof LastHttpContent)) {
      discard();
      handleOversizedMessage(ctx, start);
    } else if (content instanceof LastHttpContent last) {
      head = null;
      out.add(join(start, body.take(), last.trailingHeaders().copy()));
    }
  }

  private static FullHttpMessage join(HttpMessage start, ByteBuf content, HttpHeaders trailers) {
    HttpUtil.setTransferEncodingChunked(start, false);
    if (!HttpUtil.isContentLengthSet(start))
      HttpUtil.setContentLength(start, content.readableBytes());
    FullHttpMessage full =
        start instanceof HttpRequest request
            ? new DefaultFullHttpRequest(
                start.protocolVersion(),
                request.method(),
                request.uri(),
                content,
                start.headers(),
                trailers)
            : new DefaultFullHttpResponse(
                start.protocolVersion(),
                ((HttpResponse) start).status(),
                content,
                start.headers(),
                trailers);
    full.setDecoderResult(start.decoderResult());
    if (full instanceof DefaultHttpRequest request) request.takePlaceOf(start);
    return full;
  }

  /** Refuses a request, or closes and throws for a response. The rest of the body is dropped. */
  protected void handleOversizedMessage(ChannelHandlerContext ctx, HttpMessage oversized)
      throws Exception {
    if (oversized instanceof HttpRequest request) {
      refuse(ctx, request, tooLong());
      return;
    }
    refused = true;
    ctx.fireExceptionCaught(tooLong());
    ctx.close();
  }

  private void refuse(ChannelHandlerContext ctx, HttpRequest request, Throwable cause) {
    refused = true;
    Exchanges.refuse(ctx, request, cause);
  }

  private TooLongHttpContentException tooLong() {
    return new TooLongHttpContentException("The body exceeds " + maxContentLength + " bytes");
  }

  private void discard() {
    head = null;
    body.release();
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    discard();
    super.channelInactive(ctx);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    discard();
  }
}
