package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.internal.flow.Flow;
import io.eddy.util.concurrent.Future;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Pairs a connection's requests with its responses, so that the encoder knows what it answers and a
 * refusal takes its turn. An ordinary request costs only a count. The codec's executor owns this.
 */
final class Exchanges {
  /** What a response must know about its request. */
  record Asked(long ordinal, boolean head, boolean connect, boolean upgrade, boolean http10) {
    static final Asked ORDINARY = new Asked(-1, false, false, false, false);
  }

  private static final long NONE = Long.MAX_VALUE;

  /** How long a handler has to answer a bad request, which it may do from any thread. */
  private static final long ANSWER_SECONDS = 2;

  private final HttpRequestDecoder decoder;
  private final HttpResponseEncoder encoder;

  /** 0 for a separate decoder and encoder, past which a program may write responses of its own. */
  private final int maxDepth;

  private @Nullable ArrayDeque<Asked> unusual;
  private long received;
  private long answered;

  private long refused = NONE;
  private @Nullable Throwable refusalCause;
  private boolean handlerRefuses;

  private boolean handlerMayAnswer;
  private @Nullable Future<?> deadline;
  private boolean closed;

  /** The bytes behind a CONNECT or an upgrade are HTTP only if it is declined, or starts TLS. */
  private boolean mayLeaveHttp;

  /** Answers the latest request in its turn. Later requests wait for it. */
  private @Nullable Runnable due;

  private long dueOrdinal;

  private Exchanges(HttpRequestDecoder decoder, HttpResponseEncoder encoder, int maxDepth) {
    this.decoder = decoder;
    this.encoder = encoder;
    this.maxDepth = maxDepth;
  }

  static Exchanges join(HttpRequestDecoder decoder, HttpResponseEncoder encoder, int maxDepth) {
    var exchanges = new Exchanges(decoder, encoder, maxDepth);
    decoder.parser.exchanges = encoder.exchanges = exchanges;
    return exchanges;
  }

  /** Joins a pipeline's separate decoder and encoder, once it has both. */
  static void pairUp(ChannelHandlerContext ctx) {
    ChannelHandlerContext in = ctx.pipeline().context(HttpRequestDecoder.class);
    ChannelHandlerContext out = ctx.pipeline().context(HttpResponseEncoder.class);
    if (in == null || out == null || in.executor() != out.executor()) return;
    var decoder = (HttpRequestDecoder) in.handler();
    var encoder = (HttpResponseEncoder) out.handler();
    if (decoder.parser.exchanges != null || encoder.exchanges != null) return;
    encoder.context = out; // A subclass may not pass handlerAdded on.
    join(decoder, encoder, 0);
  }

  void begin(HttpRequest request) {
    long ordinal = received++;
    if (request instanceof DefaultHttpRequest own) own.ordinal = ordinal;
    boolean head = request.method() == HttpMethod.HEAD;
    boolean connect = request.method() == HttpMethod.CONNECT;
    boolean http10 = request.protocolVersion() == HTTP_1_0;
    boolean upgrade = request.headers().contains(HttpHeaderNames.UPGRADE);
    if (maxDepth == 0 || !(head || connect || upgrade || http10)) return;
    mayLeaveHttp = connect || upgrade;
    if (unusual == null) unusual = new ArrayDeque<>(2);
    unusual.add(new Asked(ordinal, head, connect, upgrade, http10));
  }

  /** The request that the next response answers. */
  Asked current() {
    Asked next = unusual == null ? null : unusual.peek();
    return next != null && next.ordinal == answered ? next : Asked.ORDINARY;
  }

  void responseEnded(boolean switched) {
    if (current() != Asked.ORDINARY) {
      Asked asked = requireNonNull(unusual).remove();
      if ((asked.connect || asked.upgrade) && !switched) mayLeaveHttp = false;
    }
    if (answered < received) answered++; // A server may also speak unasked, as with a 408.
  }

  boolean owesAnswers() {
    return maxDepth > 0 && answered < received;
  }

  /** A codec that stays behind a new TLS handler is meant to read the requests inside. */
  void tlsStarted() {
    mayLeaveHttp = false;
  }

  boolean isFull(Channel channel) {
    return maxDepth > 0 && (received - answered >= maxDepth || isBlocked(channel));
  }

  boolean hasRoom(Channel channel) {
    return received - answered <= maxDepth / 2 && !isBlocked(channel);
  }

  private boolean isBlocked(Channel channel) {
    return mayLeaveHttp
        || due != null
        || (decoder.parser.isWaiting() && owesAnswers())
        || Flow.of(channel).isBehind(); // One read can ask for gigabytes.
  }

  /** Does whatever waited for a response to be written. */
  void afterWrite() {
    if (encoder.isInMessage()) return;
    if (answered >= refused) settle();
    if (due != null && answered >= dueOrdinal) {
      Runnable action = due;
      due = null;
      if (answered == dueOrdinal && !closed) action.run();
    }
    decoder.resumeIfRoom();
  }

  /** Runs an action that writes a response, once earlier requests have been answered. */
  static void inTurn(ChannelHandlerContext ctx, HttpRequest request, Runnable action) {
    long ordinal = DefaultHttpRequest.ordinalOf(request);
    Exchanges exchanges = ofCodec(ctx, ordinal);
    if (exchanges == null || exchanges.answered >= ordinal) {
      action.run();
    } else {
      exchanges.due = action;
      exchanges.dueOrdinal = ordinal;
    }
  }

  /** Those of the codec that decoded this request, if the caller shares its executor. */
  private static @Nullable Exchanges ofCodec(ChannelHandlerContext ctx, long ordinal) {
    ChannelHandlerContext codec = ctx.pipeline().context(HttpServerCodec.class);
    if (ordinal < 0 || codec == null || codec.executor() != ctx.executor()) return null;
    Exchanges exchanges = ((HttpServerCodec) codec.handler()).exchanges;
    return ordinal < exchanges.received ? exchanges : null;
  }

  /** Answers a request with the error that fits the cause, in its turn, and closes. */
  static void refuse(ChannelHandlerContext ctx, HttpRequest request, Throwable cause) {
    long ordinal = DefaultHttpRequest.ordinalOf(request);
    Exchanges exchanges = ofCodec(ctx, ordinal);
    if (exchanges == null) {
      ctx.writeAndFlush(
          Refusals.response(cause), ctx.newPromise().addListener(ChannelFutureListener.CLOSE));
    } else {
      exchanges.refuse(ordinal, cause, false);
      exchanges.settle();
    }
  }

  private void refuse(long ordinal, Throwable cause, boolean handlerMayAnswer) {
    decoder.parser.end();
    if (ordinal >= refused) return;
    refused = ordinal;
    refusalCause = cause;
    this.handlerMayAnswer = handlerMayAnswer;
  }

  /** Handlers may give an error of their own until {@link #settle}. */
  void refuseLatest(Throwable cause, boolean handlerMayAnswer) {
    refuse(received - 1, cause, handlerMayAnswer);
  }

  /** An answer that began before its request broke off must not look complete. */
  @Nullable Throwable objectionToEnd() {
    return answered < refused || handlerRefuses ? null : refusalCause;
  }

  /** Why this response must not be sent, or null if it may. */
  @Nullable Throwable objection(HttpResponse response) {
    if (answered < refused || response.status().isInterim()) return null;
    if (answered > refused || !Refusals.isRefusal(response.status())) return refusalCause;
    handlerRefuses = true;
    if (!(response.headers() instanceof EmptyHttpHeaders))
      response.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    return null;
  }

  /** As {@link #settleNow}, but first gives the handlers time to answer. */
  void settle() {
    if (closed || answered < refused) return;
    ChannelHandlerContext ctx = encoder.context;
    if (ctx == null || answered > refused || encoder.isInBody()) {
      settleNow();
    } else if (!handlerMayAnswer || !ctx.channel().isActive()) {
      settleNow();
    } else if (deadline == null) {
      Runnable allowEnd = Flow.of(ctx.channel()).delayEnd();
      deadline = ctx.executor().schedule(this::settleNow, ANSWER_SECONDS, SECONDS);
      deadline.addListener(_ -> allowEnd.run());
    }
  }

  /** If the refused request's turn has come, answers it unless a handler has, and closes. */
  void settleNow() {
    if (closed || answered < refused || (handlerRefuses && encoder.isInMessage())) return;
    ChannelHandlerContext ctx = encoder.context;
    if (ctx == null || ctx.isRemoved()) return;
    closed = true;
    if (answered == refused && !encoder.isInMessage() && ctx.channel().isActive())
      encoder.writeOwn(ctx, Refusals.response(requireNonNull(refusalCause)));
    ctx.flush();
    ctx.close();
    if (deadline != null) deadline.cancel(false);
  }

  /** A response that only the end of the connection can delimit must be the last. */
  void stopReading() {
    decoder.parser.end();
  }
}
