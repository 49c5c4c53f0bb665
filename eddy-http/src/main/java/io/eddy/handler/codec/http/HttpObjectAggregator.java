package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.handler.codec.MessageAggregator;
import io.eddy.handler.codec.PrematureChannelClosureException;
import io.eddy.util.ReferenceCountUtil;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Joins a head and its contents into a {@link FullHttpMessage}, and answers {@code Expect}. A
 * request past the limit gets 413 and an unknown expectation 417; the connection is then closed. A
 * message whose body is malformed is replaced by a placeholder with a failed result. It runs on its
 * context's executor, and releases the pieces. The next handler owns the whole.
 */
public class HttpObjectAggregator
    extends MessageAggregator<HttpObject, HttpMessage, HttpContent, FullHttpMessage> {
  private @Nullable HttpMessage head;
  private boolean refused;

  /** Joins bodies of up to this many bytes. */
  public HttpObjectAggregator(int maxContentLength) {
    super(maxContentLength, HttpObject.class);
  }

  /**
   * A failed expectation closes the connection either way, as the client may or may not go on to
   * send the body.
   */
  public HttpObjectAggregator(int maxContentLength, boolean closeOnExpectationFailed) {
    this(maxContentLength);
  }

  /** Whole messages too, since none may pass once one has been refused. */
  @Override
  public boolean acceptInboundMessage(Object message) throws Exception {
    return message instanceof HttpObject;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, HttpObject message, List<Object> out)
      throws Exception {
    if (refused) return;
    if (isAggregated(message)) {
      out.add(ReferenceCountUtil.retain(message));
    } else if (isStartMessage(message)) {
      releaseCurrentMessage();
      head = (HttpMessage) message;
      super.decode(ctx, message, out);
      if (message.decoderResult().isFailure()) head = null; // No body need follow it.
    } else if (!isContentMessage(message)) {
      out.add(ReferenceCountUtil.retain(message));
    } else if (head != null
        && !isHandlingOversizedMessage()
        && message.decoderResult().isFailure()) {
      out.add(placeholderFor(head, (HttpContent) message));
    } else {
      if (message instanceof LastHttpContent) head = null;
      super.decode(ctx, message, out);
    }
  }

  private FullHttpMessage placeholderFor(HttpMessage start, HttpContent failed) {
    head = null;
    releaseCurrentMessage();
    if (failed.decoderResult().cause() instanceof PrematureChannelClosureException premature)
      throw premature;
    FullHttpMessage placeholder =
        start instanceof HttpRequest ? RequestParser.placeholder() : ResponseParser.placeholder();
    placeholder.setDecoderResult(failed.decoderResult());
    return placeholder;
  }

  @Override
  protected boolean isStartMessage(HttpObject message) throws Exception {
    return message instanceof HttpMessage;
  }

  @Override
  protected boolean isContentMessage(HttpObject message) throws Exception {
    return message instanceof HttpContent;
  }

  @Override
  protected boolean isLastContentMessage(HttpContent content) throws Exception {
    return content instanceof LastHttpContent;
  }

  @Override
  protected boolean isAggregated(HttpObject message) throws Exception {
    return message instanceof FullHttpMessage;
  }

  /** A response is measured as it comes: one to HEAD declares a length that it does not have. */
  @Override
  protected boolean isContentLengthInvalid(HttpMessage start, int maxContentLength) {
    return start instanceof HttpRequest && announcedLengthOf(start) > maxContentLength;
  }

  @Override
  protected final long announcedLengthOf(HttpMessage start) {
    return HttpUtil.getContentLength(start, 0L);
  }

  /** Only a subclass could tell. */
  @Override
  protected final boolean mayBeginAtFirstPiece() {
    return getClass() == HttpObjectAggregator.class;
  }

  /** 100, 413 or 417 for a request with {@code Expect}, which loses that header. Otherwise null. */
  @Override
  protected @Nullable Object newContinueResponse(
      HttpMessage start, int maxContentLength, ChannelPipeline pipeline) {
    if (!HttpUtil.hasExpectation(start)) return null;
    boolean expectsContinue = HttpUtil.is100ContinueExpected(start);
    start.headers().remove(HttpHeaderNames.EXPECT);
    if (!expectsContinue)
      return Refusals.response(
          new UnsupportedHttpException(
              HttpResponseStatus.EXPECTATION_FAILED, "Only 100-continue can be expected"));
    return announcedLengthOf(start) > maxContentLength
        ? Refusals.response(tooLong())
        : HttpServerExpectContinueHandler.newContinue();
  }

  @Override
  protected boolean closeAfterContinueResponse(Object response) {
    return ignoreContentAfterContinueResponse(response);
  }

  /** True for a 4xx or 5xx. The connection is then closed too. */
  @Override
  protected boolean ignoreContentAfterContinueResponse(Object response) {
    return response instanceof HttpResponse http && Refusals.isRefusal(http.status());
  }

  @Override
  protected final void deliverContinueResponse(
      ChannelHandlerContext ctx,
      HttpMessage start,
      Object response,
      boolean close,
      boolean ignoreContent) {
    refused = close || ignoreContent;
    if (refused
        && response instanceof HttpResponse http
        && !(http.headers() instanceof EmptyHttpHeaders)) HttpUtil.setKeepAlive(http, false);
    ChannelFutureListener then =
        refused ? ChannelFutureListener.CLOSE : ChannelFutureListener.CLOSE_ON_FAILURE;
    var unsent = new AtomicReference<@Nullable Object>(response);
    // Its turn never comes if the connection ends first.
    ChannelFutureListener drop = _ -> ReferenceCountUtil.release(unsent.getAndSet(null));
    Runnable write =
        () -> {
          ctx.channel().closeFuture().removeListener(drop);
          Object due = unsent.getAndSet(null);
          if (due != null) ctx.writeAndFlush(due).addListener(then);
        };
    ctx.channel().closeFuture().addListener(drop);
    if (start instanceof HttpRequest request) Exchanges.inTurn(ctx, request, write);
    else write.run();
  }

  @Override
  protected FullHttpMessage beginAggregation(HttpMessage start, ByteBuf content) throws Exception {
    HttpUtil.setTransferEncodingChunked(start, false);
    var trailers = new DefaultHttpHeaders();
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

  @Override
  protected void aggregate(FullHttpMessage aggregated, HttpContent content) throws Exception {
    if (content instanceof LastHttpContent last && !last.trailingHeaders().isEmpty())
      aggregated.trailingHeaders().add(last.trailingHeaders());
  }

  @Override
  protected void finishAggregation(FullHttpMessage aggregated) throws Exception {
    if (!HttpUtil.isContentLengthSet(aggregated))
      HttpUtil.setContentLength(aggregated, aggregated.content().readableBytes());
  }

  /** Refuses a request, or closes and throws for a response. The rest of the body is dropped. */
  @Override
  protected void handleOversizedMessage(ChannelHandlerContext ctx, HttpMessage oversized)
      throws Exception {
    refused = true;
    if (oversized instanceof HttpRequest request) {
      Exchanges.refuse(ctx, request, tooLong());
    } else {
      ctx.fireExceptionCaught(tooLong());
      ctx.close();
    }
  }

  private TooLongHttpContentException tooLong() {
    return new TooLongHttpContentException("The body exceeds " + maxContentLength() + " bytes");
  }

  /** It is the decoder that reports a body that was cut short. */
  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    releaseCurrentMessage();
    super.channelInactive(ctx);
  }
}
