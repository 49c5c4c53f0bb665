package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.channel.socket.ChannelInputShutdownReadComplete;
import io.eddy.internal.flow.Flow;
import io.eddy.util.internal.Essential;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes requests. With an {@link HttpResponseEncoder} in the same pipeline, a malformed one is
 * answered with an error and the connection closed, whatever the handlers make of it. It runs on
 * its context's executor, and the next handler owns each content.
 */
public class HttpRequestDecoder extends HttpObjectDecoder {
  final RequestParser parser;
  private @Nullable ChannelHandlerContext context;

  /** Set while requests wait undecoded, and the channel is not read, for responses to catch up. */
  private @Nullable Runnable resumeReads;

  private boolean stalled;
  private boolean awaitingQueue;
  private boolean resumeQueued;

  /** The events of a half-close that came meanwhile. They must not overtake the waiting input. */
  private @Nullable List<Object> heldEnd;

  public HttpRequestDecoder() {
    this(new HttpDecoderConfig());
  }

  public HttpRequestDecoder(int maxInitialLineLength, int maxHeaderSize, int maxChunkSize) {
    this(HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize));
  }

  public HttpRequestDecoder(
      int maxInitialLineLength, int maxHeaderSize, int maxChunkSize, boolean validateHeaders) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders));
  }

  public HttpRequestDecoder(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean validateHeaders,
      int initialBufferSize) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize));
  }

  public HttpRequestDecoder(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean validateHeaders,
      int initialBufferSize,
      boolean allowDuplicateContentLengths) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize)
            .setAllowDuplicateContentLengths(allowDuplicateContentLengths));
  }

  public HttpRequestDecoder(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean validateHeaders,
      int initialBufferSize,
      boolean allowDuplicateContentLengths,
      boolean allowPartialChunks) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize)
            .setAllowDuplicateContentLengths(allowDuplicateContentLengths)
            .setAllowPartialChunks(allowPartialChunks));
  }

  @SuppressWarnings("this-escape") // The parser calls no hook before it has input.
  public HttpRequestDecoder(HttpDecoderConfig config) {
    super(config);
    parser = new RequestParser(config, this);
  }

  @Override
  protected boolean isDecodingRequest() {
    return true;
  }

  @Override
  protected HttpMessage createMessage(String[] initialLine) throws Exception {
    return new DefaultHttpRequest(
        HttpVersion.valueOf(initialLine[2]),
        HttpMethod.valueOf(initialLine[0]),
        initialLine[1],
        headersFactory);
  }

  @Override
  protected HttpMessage createInvalidMessage() {
    return RequestParser.placeholder();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    context = ctx;
    if (parser.exchanges == null) Exchanges.pairUp(ctx);
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    Exchanges exchanges = parser.exchanges;
    boolean held =
        exchanges != null
            && (parser.isBetweenMessages() || parser.isWaiting())
            && (stalled || exchanges.isFull(ctx.channel()));
    if (!held) parser.parse(in, out);
    if (held || parser.isWaiting()) {
      stalled = true;
      if (resumeReads == null) resumeReads = Flow.of(ctx.channel()).pauseReads();
      awaitQueueIfBehind(ctx);
    }
  }

  /** No write may come to say that the queue has room again. */
  private void awaitQueueIfBehind(ChannelHandlerContext ctx) {
    Flow flow = Flow.of(ctx.channel());
    if (awaitingQueue || !flow.isBehind()) return;
    awaitingQueue = true;
    Essential look =
        () -> {
          awaitingQueue = false;
          resumeIfRoom();
        };
    flow.whenCaughtUp(() -> Essential.offer(ctx.executor(), look));
  }

  @Override
  protected int consumedInputBytes() {
    return parser.heldBytes();
  }

  @Override
  protected boolean dropConsumedInput() {
    if (parser.exchanges != null) parser.exchanges.tlsStarted();
    return parser.dropPartialHead();
  }

  final void resumeIfRoom() {
    if (!stalled || resumeQueued) return;
    ChannelHandlerContext ctx = requireNonNull(context);
    if (!requireNonNull(parser.exchanges).hasRoom(ctx.channel())) {
      if (ctx.channel().isOpen()) awaitQueueIfBehind(ctx);
      return;
    }
    // In a task, as the handler that is writing does not expect a request just now.
    resumeQueued = Essential.offer(ctx.executor(), () -> resume(ctx));
  }

  private void resume(ChannelHandlerContext ctx) {
    resumeQueued = false;
    if (!stalled) return;
    stalled = false;
    try {
      channelRead(ctx, Unpooled.EMPTY_BUFFER);
      channelReadComplete(ctx);
    } catch (Exception failure) {
      ctx.fireExceptionCaught(failure);
    }
    if (stalled) return;
    unstall();
    releaseEnd(ctx);
  }

  private void releaseEnd(ChannelHandlerContext ctx) {
    List<Object> events = heldEnd;
    heldEnd = null;
    if (events == null || !ctx.channel().isActive()) return;
    for (Object event : events) {
      try {
        passOn(ctx, event);
      } catch (Exception failure) {
        ctx.fireExceptionCaught(failure);
      }
    }
  }

  private void unstall() {
    if (resumeReads != null) resumeReads.run();
    resumeReads = null;
    stalled = false;
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    if (stalled) ctx.fireChannelReadComplete();
    else super.channelReadComplete(ctx);
    if (parser.exchanges != null) parser.exchanges.settle();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    if (stalled
        && (event instanceof ChannelInputShutdownEvent
            || event instanceof ChannelInputShutdownReadComplete)) {
      if (heldEnd == null) heldEnd = new ArrayList<>(2);
      heldEnd.add(event);
    } else {
      passOn(ctx, event);
    }
  }

  private void passOn(ChannelHandlerContext ctx, Object event) throws Exception {
    super.userEventTriggered(ctx, event);
    // The end of input may have cut a request short, and no read-complete follows it.
    if (event instanceof ChannelInputShutdownEvent && parser.exchanges != null)
      parser.exchanges.settle();
  }

  @Override
  protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    unstall();
    if (parser.isInHead()) parser.end(); // Half a head asks nothing of anyone.
    parser.endOfInput(true, out);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {
    unstall();
    releaseEnd(ctx);
  }
}
