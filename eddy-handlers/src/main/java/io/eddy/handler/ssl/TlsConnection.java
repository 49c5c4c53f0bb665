package io.eddy.handler.ssl;

import static java.lang.Boolean.TRUE;
import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.DecoderException;
import io.eddy.handler.ssl.internal.TlsEngine;
import io.eddy.internal.flow.Flow;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.Essential;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The life of an {@link SslHandler} in a pipeline, from its handshake to its failure or removal.
 * The handler's executor owns it, and its reader and writer.
 */
final class TlsConnection {
  /** A connection only ever moves down this list. */
  enum Phase {
    /** With STARTTLS, until the first flush. */
    PLAIN,
    IDLE,
    HANDSHAKING,
    ESTABLISHED,
    /** Failed, closed or removed. */
    ENDED
  }

  final SslHandler handler;
  final ChannelHandlerContext ctx;
  final TlsWriter writer;
  final TlsReader reader;
  private final @Nullable Executor taskExecutor;

  /** Behind a proxy handler, the channel's own remote address is the proxy's. */
  private @Nullable SocketAddress dialled;

  private Phase phase;
  private @Nullable TlsEngine tls;
  private @Nullable Throwable failure;
  private @Nullable Promise<Void> renegotiation;
  private boolean delegated;

  /** With no executor, the handshake's slow steps run in place. */
  TlsConnection(
      SslHandler handler,
      ChannelHandlerContext ctx,
      boolean startTls,
      @Nullable Executor taskExecutor) {
    this.handler = handler;
    this.ctx = ctx;
    this.taskExecutor = taskExecutor;
    phase = startTls ? Phase.PLAIN : Phase.IDLE;
    writer = new TlsWriter(this);
    reader = new TlsReader(this);
  }

  Phase phase() {
    return phase;
  }

  TlsEngine tls() {
    return requireNonNull(tls);
  }

  @Nullable Throwable failure() {
    return failure;
  }

  /** Whether a slow step runs elsewhere. It holds the engine, so asking that would block. */
  boolean isDelegated() {
    return delegated;
  }

  boolean isRenegotiating() {
    return phase == Phase.ESTABLISHED && tls().isRenegotiating();
  }

  ClosedChannelException closed(String reason) {
    return Failures.closed(ctx.channel(), reason);
  }

  /** If the protocol's own records cannot be sent, the channel's end reports that. */
  ChannelPromise unwatchedPromise() {
    return ctx.newPromise().addListener(_ -> {});
  }

  // The handshake

  void leavePlainText() {
    if (phase == Phase.PLAIN) phase = Phase.IDLE;
  }

  /** With TCP Fast Open, what is written before the connect goes into the SYN. */
  void connecting(SocketAddress remote) {
    dialled = remote;
    boolean fastOpen = TRUE.equals(ctx.channel().getOption(ChannelOption.TCP_FASTOPEN_CONNECT));
    if (fastOpen && handler.engine.getUseClientMode()) start();
  }

  void active() {
    boolean helloWaits = phase == Phase.HANDSHAKING && dialled != null;
    start();
    if (!helloWaits) return;
    ctx.flush();
    keepHandshakeReading();
  }

  void start() {
    if (phase != Phase.IDLE) return;
    phase = Phase.HANDSHAKING;
    try {
      limit(handler.handshake);
      SSLEngine engine =
          handler.engineFor(dialled != null ? dialled : ctx.channel().remoteAddress());
      tls =
          engine instanceof TlsEngine.Source own
              ? own.tlsEngine(ctx.alloc(), taskExecutor != null)
              : new StandardEngine(engine, ctx.alloc(), taskExecutor != null);
      // A server waits for the client, so that settings made after it was added still count.
      if (engine.getUseClientMode()) {
        tls.begin();
        advance();
      }
    } catch (Throwable cause) {
      fail(cause);
    }
    keepHandshakeReading();
  }

  private void limit(Future<?> handshake) {
    long millis = handler.handshakeTimeoutMillis;
    if (millis > 0)
      OutboundDecoder.limit(ctx, handshake, millis, () -> abort(Failures.timedOut(millis)));
  }

  /** What held writes are waiting for. */
  Future<?> currentHandshake() {
    return renegotiation != null ? renegotiation : handler.handshake;
  }

  void keepHandshakeReading() {
    if (phase == Phase.HANDSHAKING || isRenegotiating()) OutboundDecoder.readUnlessAuto(ctx);
  }

  /** Sends whatever the protocol has to say, and moves on if that ends a handshake. */
  void advance() throws SSLException {
    TlsEngine working = tls();
    boolean ready = working.advance();
    if (!ready) delegate(requireNonNull(taskExecutor));
    boolean spoke = !working.output().isEmpty();
    if (spoke) ctx.write(working.output().take(), ctx.newPromise().addListener(this::spoken));
    if (phase == Phase.HANDSHAKING && ready && working.isEstablished())
      Flow.of(ctx.channel()).apartFromRead(this::established);
    else if (phase == Phase.ESTABLISHED) followRenegotiation();
    if (spoke && ctx.channel().isActive()) ctx.flush();
  }

  private void followRenegotiation() {
    Promise<Void> running = renegotiation;
    if (!isRenegotiating()) {
      renegotiation = null;
      writer.catchUp();
      if (running != null) running.trySuccess(null);
    } else if (running == null) {
      renegotiation = ctx.executor().newPromise();
      limit(renegotiation);
    }
  }

  void advanceOrFail() {
    try {
      advance();
    } catch (Throwable cause) {
      fail(cause);
    }
  }

  private void spoken(Future<?> write) {
    Throwable cause = write.cause();
    if (cause != null && phase == Phase.HANDSHAKING) abort(Failures.unsent(ctx.channel(), cause));
  }

  private void delegate(Executor executor) {
    delegated = true;
    handler.pauseReads(ctx);
    TlsEngine working = tls();
    executor.execute(() -> {
      Essential next = this::resume;
      try {
        working.runTasks();
      } catch (Throwable cause) {
        next = () -> fail(cause);
      }
      Essential.offer(ctx.executor(), next);
    });
  }

  private void resume() {
    delegated = false;
    if (phase != Phase.HANDSHAKING) return;
    handler.resumeReads();
    advanceOrFail();
    handler.decodeAgain(ctx);
  }

  private void established() {
    phase = Phase.ESTABLISHED;
    writer.catchUp();
    handler.handshake.report(ctx, SslHandshakeCompletionEvent.SUCCESS);
  }

  // The end

  /** TLS itself has failed. Handlers hear of it as they do of any decoder's failure. */
  void fail(Throwable cause) {
    if (phase == Phase.ENDED) return;
    Throwable explained = Failures.explain(cause, handler.engine);
    end(explained, true);
    ctx.fireExceptionCaught(new DecoderException(explained));
    ctx.close();
  }

  /** The same for a failure to encrypt: the peer must not get part of a message. */
  void failUnsent(Throwable cause) {
    dropOutput();
    tls = null;
    fail(cause);
  }

  void dropOutput() {
    if (tls != null) tls.output().take().release();
  }

  /** Fails what is open and closes the channel, with no exception for the handlers. */
  void abort(Throwable cause) {
    if (phase == Phase.ENDED) return;
    end(cause, false);
    ctx.close();
  }

  /** Completes everything that is still open, with this cause. */
  private void end(Throwable cause, boolean alert) {
    phase = Phase.ENDED;
    failure = cause;
    handler.resumeReads();
    if (tls != null) sendLastRecords(tls, alert && !delegated);
    handler.handshake.report(ctx, new SslHandshakeCompletionEvent(cause));
    writer.fail(cause);
    if (renegotiation != null) renegotiation.tryFailure(cause);
    reader.reportEnd(cause);
  }

  private void sendLastRecords(TlsEngine failed, boolean alert) {
    // After a sound handshake with an unbroken engine, this would be a close_notify, which says
    // that nothing is missing.
    if (alert && (handler.engine.isInboundDone() || !failed.isEstablished())) failed.closeOutput();
    if (!failed.output().isEmpty()) ctx.writeAndFlush(failed.output().take(), unwatchedPromise());
  }

  void removed() {
    if (phase == Phase.ENDED) return;
    Channel channel = ctx.channel();
    boolean shookHands = handler.handshake.isDone();
    if (shookHands && handler.inputEnd.isDone() && !writer.holdsWrites()) {
      phase = Phase.ENDED;
    } else if (channel.isOpen()) {
      end(new SSLException("The SslHandler was removed from " + channel + " while in use"), false);
    } else {
      end(shookHands ? closed("is closed") : Failures.closedEarly(channel), false);
    }
  }
}
