package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.DecoderException;
import io.eddy.internal.flow.Flow;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Essential;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a client's first TLS message and looks something up by it. The subclass then replaces
 * this handler, and its successor gets all the input. Writes wait for that too, so that none goes
 * out unencrypted. It runs on its context's executor, and releases what it holds if it fails.
 */
public abstract class SslClientHelloHandler<T> extends OutboundDecoder {
  public static final int MAX_CLIENT_HELLO_LENGTH = 0xFFFFFF;

  /** Twice what the JDK's engine accepts. */
  private static final int DEFAULT_MAX_LENGTH = 64 << 10;

  private final ClientHello hello;
  private @Nullable PendingPlaintext held;
  private @Nullable SslHandler successor;

  /** Succeeds when this has handed over to its successor. */
  private @Nullable Promise<Void> outcome;

  private boolean lookingUp;
  private boolean flushOwed;
  private boolean closing;

  public SslClientHelloHandler() {
    this(0);
  }

  /** Zero asks for the default limit of 64 KiB. */
  protected SslClientHelloHandler(int maxClientHelloLength) {
    Checks.between(maxClientHelloLength, 0, MAX_CLIENT_HELLO_LENGTH, "maxClientHelloLength");
    hello = new ClientHello(maxClientHelloLength == 0 ? DEFAULT_MAX_LENGTH : maxClientHelloLength);
  }

  /** Gets the message without its header, lent until the lookup completes. */
  protected abstract Future<T> lookup(ChannelHandlerContext ctx, ByteBuf clientHello)
      throws Exception;

  /** Runs on the handler's executor. If it throws, the channel is closed. */
  protected abstract void onLookupComplete(ChannelHandlerContext ctx, Future<T> future)
      throws Exception;

  final Promise<Void> outcome(ChannelHandlerContext ctx) {
    if (outcome == null) outcome = ctx.executor().newPromise();
    return outcome;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    dropEarlyInput(ctx);
  }

  /** For the pipeline. Not API. */
  @Override
  public final boolean handsOver() {
    return true;
  }

  /** For the pipeline. Not API. */
  @Override
  public final boolean hasDecrypted() {
    return false;
  }

  /** For the pipeline. Not API. */
  @Override
  public final void refuseEarlyInput(ChannelHandlerContext ctx) {
    // The successor may have taken over since the input was dropped.
    if (outcome(ctx).isSuccess() && successor != null) successor.refuseEarlyInput(ctx);
    else fail(ctx, Failures.earlyInput());
  }

  /** For the pipeline. Not API. */
  @Override
  public final void keepHandshakeReading(ChannelHandlerContext ctx) {
    if (!lookingUp && !outcome(ctx).isDone() && ctx.channel().isActive()) readUnlessAuto(ctx);
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    if (outcome(ctx).isDone()) in.skipBytes(in.readableBytes());
    if (lookingUp || !in.isReadable()) return;
    try {
      ByteBuf body = hello.gather(in);
      if (body == null) return;
      lookingUp = true;
      await(ctx, lookup(ctx, body));
      // Nothing more is consumed here, so further input would only pile up.
      if (!outcome(ctx).isDone()) pauseReads(ctx);
    } catch (Exception cause) {
      fail(ctx, cause);
    }
  }

  private void await(ChannelHandlerContext ctx, Future<T> found) {
    Essential resume = () -> lookedUp(ctx, found);
    if (found.isDone()) resume.run();
    else found.addListener(_ -> Essential.offer(ctx.executor(), resume));
  }

  private void lookedUp(ChannelHandlerContext ctx, Future<T> found) {
    if (outcome(ctx).isDone()) return;
    try {
      onLookupComplete(ctx, found);
    } catch (Exception cause) {
      fail(ctx, cause);
    }
  }

  private void fail(ChannelHandlerContext ctx, Throwable cause) {
    if (!end(ctx, cause)) return;
    ctx.fireExceptionCaught(
        cause instanceof DecoderException ? cause : new DecoderException(cause));
    ctx.close();
  }

  final void abort(ChannelHandlerContext ctx, Throwable cause) {
    if (end(ctx, cause)) ctx.close();
  }

  private boolean end(ChannelHandlerContext ctx, Throwable cause) {
    if (!outcome(ctx).tryFailure(cause)) return false;
    resumeReads();
    failed(ctx, cause);
    ctx.fireUserEventTriggered(new SslHandshakeCompletionEvent(cause));
    if (held != null) held.fail(cause);
    return true;
  }

  void failed(ChannelHandlerContext ctx, Throwable cause) {}

  @Override
  protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
    abort(ctx, Failures.closedEarly(ctx.channel()));
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    Throwable refusal =
        closing ? Failures.closed(ctx.channel(), "is closed") : outcome(ctx).cause();
    if (refusal != null) {
      PendingPlaintext.refuse(message, promise, refusal);
      return;
    }
    if (held == null) held = new PendingPlaintext(ctx);
    held.add(message, promise, true);
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    flushOwed = true;
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    closing = true;
    if (held == null || held.isEmpty()) ctx.close(promise);
    else closeAfter(ctx, outcome(ctx), promise, cause -> abort(ctx, cause), p -> closeOn(ctx, p));
  }

  /** For the channel, which is about to shut down its output. Not API. */
  @Override
  public final boolean afterQueuedWrites(ChannelHandlerContext link, Runnable next) {
    if (outcome == null) return false;
    flushOwed = true;
    outcome.addListener(_ -> {
      if (successor == null) next.run();
      else successor.afterQueuedWrites(link, next);
    });
    return true;
  }

  private void closeOn(ChannelHandlerContext ctx, ChannelPromise promise) {
    if (successor == null) ctx.close(promise);
    else successor.writer().close(promise);
  }

  @Override
  protected void handlerRemoving(ChannelHandlerContext ctx) throws Exception {
    if (!ctx.channel().isOpen()) end(ctx, Failures.closedEarly(ctx.channel()));
    if (outcome(ctx).isDone()) return;
    resumeReads();
    // From here, writes would go past an SslHandler that was added behind this, unencrypted.
    for (ChannelHandler handler : ctx.pipeline().toMap().values()) {
      if (handler instanceof SslHandler tls && tls.awaitsHandshake()) successor = tls;
    }
    BiConsumer<ByteBuf, ChannelPromise> onward =
        successor == null ? ctx::write : successor.writer()::write;
    if (held != null)
      Flow.of(ctx.channel()).apartFromRead(() -> requireNonNull(held).drain(onward));
    if (flushOwed && successor != null) successor.writer().flush();
    else if (flushOwed && ctx.channel().isActive()) ctx.flush();
    outcome(ctx).trySuccess(null);
  }
}
