package io.eddy.examples.gateway;

import static io.eddy.handler.codec.http.HttpResponseStatus.BAD_GATEWAY;
import static io.eddy.handler.codec.http.HttpResponseStatus.GATEWAY_TIMEOUT;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ConnectTimeoutException;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.http.DefaultHttpContent;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpStatusClass;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.util.concurrent.Future;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one request to the upstream and brings back its response. If a pooled connection proves
 * stale, an idempotent request goes once more, on a new one.
 */
final class UpstreamCall {
  private static final System.Logger LOG = System.getLogger(UpstreamCall.class.getName());
  private static final Set<String> IDEMPOTENT =
      Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE");
  private static final long MAX_REPLAYED_BYTES = 64 << 10;

  private final Exchange exchange;
  private final Upstream upstream;
  private final HttpRequest request;

  /** The place in the pool. It is kept while a new connection stands in for a stale one. */
  private @Nullable Channel loan;

  private @Nullable Attempt attempt;

  /** The body so far, for as long as the request may be sent again. */
  private @Nullable ByteBuf replay;

  private boolean bodyEnded;
  private boolean ended;

  UpstreamCall(Exchange exchange, Upstream upstream, HttpRequest request) {
    this.exchange = exchange;
    this.upstream = upstream;
    this.request = request;
  }

  void start() {
    if (Forwarding.isWebSocket(request)) {
      dial(Unpooled.EMPTY_BUFFER); // A tunnel would keep its place in the pool for good.
      return;
    }
    Future<Channel> borrowing = upstream.borrow();
    borrowing.addListener(_ -> {
      Channel channel = borrowing.getNow();
      if (channel == null) unreachable(borrowing.cause());
      else borrowed(channel);
    });
  }

  private void borrowed(Channel channel) {
    boolean protect = upstream.unpark(channel) && IDEMPOTENT.contains(request.method().name());
    if (ended) {
      upstream.giveBack(channel);
      return;
    }
    loan = channel;
    if (protect
        && (HttpUtil.isTransferEncodingChunked(request)
            || HttpUtil.getContentLength(request, 0L) > MAX_REPLAYED_BYTES)) {
      channel.close(); // The body cannot be kept, so the request takes no chances.
      dial(Unpooled.EMPTY_BUFFER);
    } else {
      if (protect) replay = Unpooled.buffer(0);
      begin(channel, Unpooled.EMPTY_BUFFER);
    }
  }

  private void dial(ByteBuf bodySoFar) {
    ChannelFuture dialling = upstream.dial();
    dialling.addListener(_ -> {
      if (!dialling.isSuccess()) unreachable(dialling.cause());
      else if (ended) dialling.channel().close();
      else begin(dialling.channel(), bodySoFar);
    });
  }

  private void begin(Channel channel, ByteBuf bodySoFar) {
    var fresh = new Attempt(channel);
    attempt = fresh;
    channel.pipeline().addLast(fresh);
    fresh.write(request);
    if (bodySoFar.isReadable()) fresh.write(new DefaultHttpContent(bodySoFar));
    if (bodyEnded) fresh.write(LastHttpContent.EMPTY_LAST_CONTENT);
    fresh.caughtUp = true;
    if (!channel.isActive()) fresh.lost("it closed");
    exchange.resumeUpload();
  }

  /** Whether {@link #send} can take a piece without queueing it. */
  boolean isReady() {
    return ended || (attempt != null && attempt.caughtUp && attempt.channel.isWritable());
  }

  boolean isAnswered() {
    return attempt != null && attempt.received;
  }

  /** Drops the piece once the call has ended. */
  void send(HttpContent piece) {
    bodyEnded = piece instanceof LastHttpContent;
    if (replay != null) replay.writeBytes(piece.content().duplicate());
    if (attempt != null) attempt.write(piece);
    else piece.release();
  }

  void setReading(boolean reading) {
    if (attempt != null) attempt.channel.config().setAutoRead(reading);
  }

  /** Whether it waits for a connection or for a head, which have time limits of their own. */
  boolean isUnderDeadline() {
    return !ended && (attempt == null || attempt.headDeadline != null);
  }

  /** Ends the call, and gives its connection away. */
  void handOver(Consumer<Channel> owner) {
    Attempt last = detach();
    ended = true;
    if (last != null) owner.accept(last.channel);
  }

  /** Ends the call. Its connection is used again only if both messages went whole. */
  void end() {
    if (ended) return;
    ended = true;
    replay = null;
    Attempt last = detach();
    if (last != null && last.channel == loan && last.isReusable()) {
      last.channel.pipeline().remove(last);
      upstream.giveBack(last.channel);
    } else {
      if (last != null) last.close();
      if (loan != null) upstream.discard(loan);
    }
  }

  private @Nullable Attempt detach() {
    Attempt last = attempt;
    attempt = null;
    if (last != null) last.cancelDeadline();
    return last;
  }

  private void unreachable(@Nullable Throwable cause) {
    switch (cause) {
      case TimeoutException _ -> fail(GATEWAY_TIMEOUT, "No upstream connection came free", cause);
      case ConnectTimeoutException _ ->
          fail(GATEWAY_TIMEOUT, "Connecting to the upstream timed out", cause);
      case null, default -> fail(BAD_GATEWAY, "The upstream cannot be reached", cause);
    }
  }

  /** The detail may name inner addresses, so only the log gets it. */
  private void fail(HttpResponseStatus status, String reason, @Nullable Object detail) {
    if (ended) return;
    LOG.log(WARNING, "{0}: {1}", reason, detail);
    exchange.fail(status, reason);
  }

  /** The request's passage over one connection. Once detached, it drops whatever comes. */
  private final class Attempt extends SimpleChannelInboundHandler<HttpObject> {
    final Channel channel;
    @Nullable Future<?> headDeadline;

    /** The head and any replayed body have been written, so new pieces may follow. */
    boolean caughtUp;

    private @Nullable HttpResponse response;
    private boolean sent;
    private boolean sendFailed;
    private boolean received;

    Attempt(Channel channel) {
      this.channel = channel;
    }

    boolean isReusable() {
      return sent
          && received
          && response != null
          && HttpUtil.isKeepAlive(response)
          && channel.isActive();
    }

    /** A failed send does not end the call, as an early reply may still be read. */
    void write(HttpObject part) {
      boolean last = part instanceof LastHttpContent;
      channel
          .writeAndFlush(part)
          .addListener(write -> {
            if (!write.isSuccess()) sendFailed = true;
            else if (last) awaitHead();
          });
    }

    private void awaitHead() {
      sent = true;
      if (attempt != this || response != null) return;
      long millis = upstream.limits.responseHead().toMillis();
      headDeadline =
          channel
              .eventLoop()
              .schedule(
                  () -> fail(GATEWAY_TIMEOUT, "The upstream did not answer in time", channel),
                  millis,
                  MILLISECONDS);
    }

    /** An orderly close would go on sending, and swallowing, bodies that nobody wants. */
    void close() {
      if (!(received && bodyEnded) && channel.isOpen())
        channel.setOption(ChannelOption.SO_LINGER, 0);
      channel.close();
    }

    void cancelDeadline() {
      if (headDeadline != null) headDeadline.cancel(false);
      headDeadline = null;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, HttpObject part) {
      if (attempt != this) return;
      if (part.decoderResult().isFailure()) lost(part.decoderResult());
      else if (received) lost("it sent a second response");
      else if (part instanceof HttpResponse head) onHead(head);
      else if (response != null) onContent(response, (HttpContent) part);
      exchange.paceDownload();
    }

    private void onHead(HttpResponse head) {
      int code = head.status().code();
      if (code == 408 && replay != null) {
        lost("it timed out in the pool");
        return;
      }
      replay = null;
      if (head.status().codeClass() == HttpStatusClass.INFORMATIONAL && code != 101) {
        exchange.interim(head);
      } else {
        response = head;
        cancelDeadline();
        exchange.respond(head);
      }
    }

    private void onContent(HttpResponse head, HttpContent piece) {
      boolean last = piece instanceof LastHttpContent;
      // A send that meets a reset hides it from the codec, which then sees an orderly end.
      if (last && sendFailed && Forwarding.endsWithConnection(head, request)) {
        lost("it was reset");
      } else {
        received = last;
        exchange.download(piece.retain());
      }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
      if (attempt == this) exchange.resumeUpload();
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      lost("it closed");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      lost(cause);
    }

    void lost(Object detail) {
      if (attempt != this) return;
      ByteBuf bodySoFar = replay;
      replay = null;
      detach();
      close();
      if (bodySoFar != null) dial(bodySoFar);
      else fail(BAD_GATEWAY, "The upstream's connection broke", detail);
    }
  }
}
