package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.handler.codec.DecoderException;
import io.eddy.internal.flow.Flow;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import io.eddy.util.concurrent.ImmediateExecutor;
import io.eddy.util.concurrent.PromiseNotifier;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Essential;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts what is written and decrypts what is read. Put it first in the pipeline. It releases the
 * buffers that it is given, and the next handler owns those that it makes. It runs on its context's
 * executor; any thread may use its futures, its timeout and {@link #closeOutbound()}.
 *
 * <p>The handshake starts once the channel is active, and writes wait for it. {@link
 * SslHandshakeCompletionEvent} and {@link SslCloseCompletionEvent} report its two ends. Any failure
 * closes the channel. However the output ends, all that was written goes first, and then {@code
 * close_notify}.
 */
public class SslHandler extends OutboundDecoder {
  /** A handler only ever moves down this list. */
  private enum Phase {
    /** With STARTTLS, until the first flush. */
    PLAIN,
    IDLE,
    HANDSHAKING,
    ESTABLISHED,
    /** Failed, closed or removed. */
    ENDED
  }

  private final Outcome handshake = new Outcome();
  private final Outcome inputEnd = new Outcome();
  private final CloseTimeouts closeTimeouts = new CloseTimeouts();
  private final @Nullable Executor taskExecutor;
  private volatile SSLEngine engine;
  private volatile @Nullable ChannelHandlerContext context;
  private volatile long handshakeTimeoutMillis = DEFAULT_HANDSHAKE_TIMEOUT_MILLIS;

  /** Makes a client's engine again, if it was made before its peer was known. */
  @Nullable Function<InetSocketAddress, SSLEngine> engineForPeer;

  // The loop owns these.
  private Phase phase;
  private @Nullable TlsEngine tls;
  private @Nullable PendingPlaintext held;
  private @Nullable SocketAddress dialled;
  private @Nullable Throwable failure;

  /** The write of {@code close_notify}, from when that is asked for. Later writes fail. */
  private @Nullable ChannelPromise outputEnd;

  private boolean outputEndSent;
  private boolean flushOwed;
  private boolean delegated;
  private boolean closing;
  private boolean awaitsAnswer;
  private boolean deliveredInBatch;

  /** The close is this side's choice, and no answer to the end of input. */
  private boolean closedFirst;

  /** After {@link #closeOutbound}, the caller decides what becomes of the channel. */
  private boolean keepChannel;

  /**
   * The engine is used as it is set up. One from an {@link SslContext} has the safe defaults; one
   * from the JDK checks no host name unless it is given an endpoint identification algorithm.
   */
  public SslHandler(SSLEngine engine) {
    this(engine, false);
  }

  /** With {@code startTls}, what is written up to the first flush goes out unencrypted. */
  public SslHandler(SSLEngine engine, boolean startTls) {
    this(engine, startTls, ImmediateEventExecutor.INSTANCE);
  }

  /** The executor runs the handshake's slow steps, such as a trust manager that blocks. */
  public SslHandler(SSLEngine engine, Executor delegatedTaskExecutor) {
    this(engine, false, delegatedTaskExecutor);
  }

  public SslHandler(SSLEngine engine, boolean startTls, Executor delegatedTaskExecutor) {
    this.engine = requireNonNull(engine, "engine");
    requireNonNull(delegatedTaskExecutor, "delegatedTaskExecutor");
    boolean inline =
        delegatedTaskExecutor == ImmediateEventExecutor.INSTANCE
            || delegatedTaskExecutor == ImmediateExecutor.INSTANCE;
    taskExecutor = inline ? null : delegatedTaskExecutor;
    phase = startTls ? Phase.PLAIN : Phase.IDLE;
  }

  /** Whether the buffer, which must have five readable bytes, starts with a TLS record. */
  public static boolean isEncrypted(ByteBuf buffer) {
    if (buffer.readableBytes() < Records.HEADER)
      throw new IllegalArgumentException("It takes 5 bytes to tell TLS, and there are fewer");
    return Records.mayStartAt(buffer, buffer.readerIndex());
  }

  /** Eddy does not speak SSLv2, so that never counts as encrypted. */
  public static boolean isEncrypted(ByteBuf buffer, boolean probeSSLv2) {
    return isEncrypted(buffer);
  }

  /**
   * A client that was given no host gets a new engine, with this one's parameters, when its
   * handshake starts. So ask again after that.
   */
  public SSLEngine engine() {
    return engine;
  }

  /** What ALPN agreed on, or null. */
  public @Nullable String applicationProtocol() {
    String protocol = engine.getApplicationProtocol();
    return protocol == null || protocol.isEmpty() ? null : protocol;
  }

  public Future<Channel> handshakeFuture() {
    return handshake;
  }

  /** Succeeds when the peer's {@code close_notify} comes, and fails if the input ends without. */
  public Future<Channel> sslCloseFuture() {
    return inputEnd;
  }

  public long getHandshakeTimeoutMillis() {
    return handshakeTimeoutMillis;
  }

  public void setHandshakeTimeout(long timeout, TimeUnit unit) {
    setHandshakeTimeoutMillis(unit.toMillis(timeout));
  }

  /** Set it before the handshake starts. Zero means no limit. Default: 10 s. */
  public void setHandshakeTimeoutMillis(long millis) {
    handshakeTimeoutMillis = Checks.notNegative(millis, "handshakeTimeoutMillis");
  }

  public final void setCloseNotifyFlushTimeout(long timeout, TimeUnit unit) {
    setCloseNotifyFlushTimeoutMillis(unit.toMillis(timeout));
  }

  /** Sets the channel's {@link ChannelOption#CLOSE_TIMEOUT_MILLIS}. Zero means no limit. */
  public final void setCloseNotifyFlushTimeoutMillis(long millis) {
    closeTimeouts.flushMillis = Checks.notNegative(millis, "closeNotifyFlushTimeoutMillis");
    closeTimeouts.applyTo(context);
  }

  public final void setCloseNotifyReadTimeout(long timeout, TimeUnit unit) {
    setCloseNotifyReadTimeoutMillis(unit.toMillis(timeout));
  }

  /**
   * Makes a close wait this long for the peer's {@code close_notify}, and sets the channel's {@link
   * ChannelOption#CLOSE_DRAIN_MILLIS}. Zero, the default, does neither.
   */
  public final void setCloseNotifyReadTimeoutMillis(long millis) {
    closeTimeouts.readMillis = Checks.notNegative(millis, "closeNotifyReadTimeoutMillis");
    closeTimeouts.applyTo(context);
  }

  /** Sends all that was written and then {@code close_notify}, and leaves the channel open. */
  public ChannelFuture closeOutbound() {
    return closeOutbound(ctx().newPromise());
  }

  public ChannelFuture closeOutbound(ChannelPromise promise) {
    Essential close =
        () -> {
          keepChannel = true;
          endOutput().addListener(new PromiseNotifier<Void, ChannelFuture>(promise));
          ctx().flush();
        };
    if (ctx().executor().inEventLoop()) close.run();
    else if (!Essential.offer(ctx().executor(), close)) promise.tryFailure(closed("is closed"));
    return promise;
  }

  private ChannelHandlerContext ctx() {
    ChannelHandlerContext added = context;
    if (added == null) throw new IllegalStateException("The SslHandler is not in a pipeline yet");
    return added;
  }

  private TlsEngine tls() {
    return requireNonNull(tls);
  }

  private PendingPlaintext held() {
    return requireNonNull(held);
  }

  private ClosedChannelException closed(String reason) {
    return Failures.closed(ctx().channel(), reason);
  }

  // The handshake

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    context = handshake.context = inputEnd.context = ctx;
    held = new PendingPlaintext(ctx);
    closeTimeouts.applyTo(context);
    Flow.of(ctx.channel()).beforeOutputEnds(ctx, this::lastWrites);
    if (!ctx.channel().isActive()) return;
    dropEarlyInput(ctx);
    start();
  }

  /** For the pipeline. Not API. */
  @Override
  public final boolean hasDecrypted() {
    return handshake.isSuccess();
  }

  /** For the pipeline. Not API. */
  @Override
  public final void refuseEarlyInput(ChannelHandlerContext ctx) {
    fail(Failures.earlyInput());
  }

  /** For the pipeline. Not API. */
  @Override
  public final void keepHandshakeReading(ChannelHandlerContext ctx) {
    if (phase == Phase.HANDSHAKING) readUnlessAuto(ctx);
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remote,
      @Nullable SocketAddress local,
      ChannelPromise promise)
      throws Exception {
    dialled = remote; // Behind a proxy handler, the channel's own address is the proxy's.
    ctx.connect(remote, local, promise);
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    start();
    ctx.fireChannelActive();
  }

  /** Whether this is in a pipeline on the caller's loop, and has its handshake still ahead. */
  final boolean awaitsHandshake() {
    return context != null && ctx().executor().inEventLoop() && !handshake.isDone();
  }

  private void start() {
    if (phase != Phase.IDLE) return;
    phase = Phase.HANDSHAKING;
    ChannelHandlerContext ctx = ctx();
    long millis = handshakeTimeoutMillis;
    try {
      if (millis > 0) limit(ctx, handshake, millis, () -> abort(Failures.timedOut(millis)));
      nameThePeer(dialled != null ? dialled : ctx.channel().remoteAddress());
      tls = new TlsEngine(engine, ctx.alloc());
      // A server waits for the client, so that settings made after it was added still count.
      if (engine.getUseClientMode()) {
        tls.begin();
        advance();
      }
    } catch (Throwable cause) {
      fail(cause);
    }
    keepHandshakeReading(ctx);
  }

  /** An engine's peer is fixed when it is made, and the name check depends on it. */
  private void nameThePeer(@Nullable SocketAddress peer) {
    if (engineForPeer == null || !(peer instanceof InetSocketAddress address)) return;
    SSLEngine named = engineForPeer.apply(address);
    named.setSSLParameters(engine.getSSLParameters());
    engine = named;
  }

  private void advance() throws SSLException {
    boolean ready = tls().advance(taskExecutor != null);
    if (!ready) delegate(requireNonNull(taskExecutor));
    boolean spoke = tls().hasOutput();
    if (spoke) ctx().write(tls().takeOutput(), ctx().newPromise().addListener(this::spoken));
    if (phase == Phase.HANDSHAKING && tls().isEstablished())
      Flow.of(ctx().channel()).apartFromRead(this::established);
    if (spoke) ctx().flush();
  }

  private void spoken(Future<?> write) {
    Throwable cause = write.cause();
    if (cause != null && phase == Phase.HANDSHAKING) abort(Failures.unsent(ctx().channel(), cause));
  }

  /** If the protocol's own records cannot be sent, the channel's end reports that. */
  private ChannelPromise unwatchedPromise() {
    return ctx().newPromise().addListener(_ -> {});
  }

  private void delegate(Executor executor) {
    delegated = true;
    pauseReads(ctx());
    TlsEngine working = tls();
    executor.execute(() -> {
      Essential next = this::resume;
      try {
        working.runTasks();
      } catch (Throwable cause) {
        next = () -> fail(cause);
      }
      Essential.offer(ctx().executor(), next);
    });
  }

  private void resume() {
    delegated = false;
    if (phase != Phase.HANDSHAKING) return;
    resumeReads();
    try {
      advance();
    } catch (Throwable cause) {
      fail(cause);
    }
    decodeAgain(ctx());
  }

  private void established() {
    phase = Phase.ESTABLISHED;
    ChannelHandlerContext ctx = ctx();
    boolean flush = flushOwed || outputEnd != null;
    encryptHeld();
    if (outputEnd != null) endOutput();
    if (flush) ctx.flush();
    handshake.report(ctx, SslHandshakeCompletionEvent.SUCCESS);
  }

  // Reading

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws SSLException {
    if (phase == Phase.PLAIN) phase = Phase.IDLE; // The peer has not waited for the go-ahead.
    start();
    if (phase == Phase.ENDED || inputEnd.isDone()) {
      in.skipBytes(in.readableBytes());
    } else if (!delegated) {
      try {
        int length = Records.lengthAt(in, in.readerIndex());
        if (in.readableBytes() < length) awaitReadableBytes(length);
        else decodeRecord(in, length, out);
      } catch (Throwable cause) {
        in.skipBytes(in.readableBytes());
        fail(cause);
      }
    }
  }

  private void decodeRecord(ByteBuf in, int length, List<Object> out) throws SSLException {
    if (phase == Phase.ESTABLISHED && in.getByte(in.readerIndex()) == Records.ALERT) {
      // In TLS 1.2 the peer's close_notify ends our output too, so replies must get in first.
      if (deliveredInBatch) ctx().fireChannelReadComplete();
      encryptHeld();
      if (phase == Phase.ENDED) return;
    }
    tls().begin();
    ByteBuf plain = tls().decrypt(in, length);
    if (plain != null && closing && !awaitsAnswer) {
      plain.release();
    } else if (plain != null) {
      deliveredInBatch = true;
      out.add(plain);
    }
    advance();
    // A delegated step holds the engine's lock, so asking then would block the loop.
    if (!delegated && phase != Phase.ENDED && engine.isInboundDone()) peerClosed();
  }

  private void peerClosed() throws SSLException {
    if (phase != Phase.ESTABLISHED)
      throw new SSLHandshakeException("The peer sent close_notify during the TLS handshake");

    if (engine.isOutboundDone()) endOutput();
    inputEnd.report(ctx(), SslCloseCompletionEvent.SUCCESS);
    if (keepChannel || ctx().isRemoved()) return;
    // The channel then treats it as the end of a plain stream, with its half-closure and auto-read.
    if (ctx().channel() instanceof DuplexChannel duplex) duplex.shutdownInput(unwatchedPromise());
    else Essential.offer(ctx().executor(), (Essential) ctx().channel()::close);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    deliveredInBatch = false;
    super.channelReadComplete(ctx);
    keepHandshakeReading(ctx); // Even if the batch passed on a message that was not TLS.
  }

  @Override
  protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
    if (phase == Phase.ENDED) return;
    if (phase != Phase.ESTABLISHED) {
      abort(Failures.closedEarly(ctx.channel()));
    } else if (!inputEnd.isDone()) {
      reportInputEnd(
          closed(
              closedFirst
                  ? "was closed by this side before the peer's close_notify"
                  : "ended without the peer's close_notify, so what was read may be truncated"));
    }
  }

  private void reportInputEnd(Throwable cause) {
    inputEnd.report(ctx(), new SslCloseCompletionEvent(cause));
  }

  // Writing

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    take(message, promise);
  }

  final void take(Object message, ChannelPromise promise) {
    if (phase == Phase.ENDED || outputEnd != null) {
      PendingPlaintext.refuse(message, promise, whyNoWrites());
    } else if (phase == Phase.PLAIN) {
      ctx().write(message, promise);
    } else {
      held().add(message, promise, phase != Phase.ESTABLISHED);
      if (held().fillsRecord()) encryptHeld();
    }
  }

  private Throwable whyNoWrites() {
    if (failure != null) return failure;
    Throwable refusal = Flow.of(ctx().channel()).refusal();
    if (refusal != null) return refusal;
    return closing || !ctx().channel().isOpen()
        ? closed("is closed")
        : new SslClosedEngineException(ctx().channel() + " has ended its output with close_notify");
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    flushNow();
  }

  final void flushNow() {
    ChannelHandlerContext ctx = ctx();
    if (phase == Phase.IDLE || phase == Phase.HANDSHAKING) {
      flushOwed = true;
      return;
    }
    boolean goAhead = phase == Phase.PLAIN;
    if (goAhead) phase = Phase.IDLE;
    encryptHeld();
    ctx.flush();
    if (goAhead && ctx.channel().isActive()) start();
  }

  private void encryptHeld() {
    if (phase != Phase.ESTABLISHED) return;
    try {
      held().encrypt(tls());
    } catch (SSLException | RuntimeException | OutOfMemoryError cause) {
      tls().takeOutput().release(); // The peer must not get part of a message.
      tls = null;
      fail(cause);
    }
  }

  // Closing

  /**
   * Refuses further writes. Writes what is held and {@code close_notify}, once that can be done.
   */
  private ChannelFuture endOutput() {
    if (outputEnd == null) outputEnd = unwatchedPromise();
    ChannelPromise end = outputEnd;
    if (phase == Phase.ESTABLISHED && !outputEndSent) {
      encryptHeld();
      if (phase == Phase.ESTABLISHED && !outputEndSent) {
        outputEndSent = true;
        tls().closeOutput();
        ctx().write(tls().takeOutput(), end);
      }
    } else if (phase == Phase.ENDED && !outputEndSent) {
      end.tryFailure(whyNoWrites());
    }
    return end;
  }

  /** For the channel, which is about to shut down its output. Not API. */
  @Override
  public final boolean afterQueuedWrites(ChannelHandlerContext link, Runnable next) {
    endOutput().addListener(_ -> next.run());
    flushNow();
    return true;
  }

  private void lastWrites() {
    if (phase == Phase.ESTABLISHED) endOutput();
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    closeNow(promise);
  }

  final void closeNow(ChannelPromise promise) {
    ChannelHandlerContext ctx = ctx();
    if (!closing) closedFirst = hasInput(ctx.channel());
    closing = true;
    endOutput();
    if (phase != Phase.ESTABLISHED && !held().isEmpty()) {
      closeAfter(ctx, handshake, promise, this::abort, ctx::close);
    } else {
      if (ctx.channel().isActive()) ctx.flush();
      boolean canAnswer =
          phase == Phase.ESTABLISHED && !inputEnd.isDone() && hasInput(ctx.channel());
      awaitsAnswer = canAnswer && closeTimeouts.readMillis > 0;
      if (awaitsAnswer) closeTimeouts.closeAfterAnswer(ctx, inputEnd, promise);
      else ctx.close(promise);
    }
  }

  /** TLS itself has failed. Handlers hear of it as they do of any decoder's failure. */
  private void fail(Throwable cause) {
    if (phase == Phase.ENDED) return;
    Throwable explained = Failures.explain(cause, engine);
    end(explained, true);
    ctx().fireExceptionCaught(new DecoderException(explained));
    ctx().close();
  }

  private void abort(Throwable cause) {
    if (phase == Phase.ENDED) return;
    end(cause, false);
    ctx().close();
  }

  /** Completes everything that is still open, with this cause. */
  private void end(Throwable cause, boolean alert) {
    ChannelHandlerContext ctx = ctx();
    phase = Phase.ENDED;
    failure = cause;
    resumeReads();
    // After a sound handshake with an unbroken engine, this would be a close_notify, which says
    // that nothing is missing.
    if (alert && tls != null && !delegated && (engine.isInboundDone() || !tls.isEstablished()))
      tls.closeOutput();
    if (tls != null && tls.hasOutput()) ctx.writeAndFlush(tls.takeOutput(), unwatchedPromise());
    handshake.report(ctx, new SslHandshakeCompletionEvent(cause));
    held().fail(cause);
    if (outputEnd != null && !outputEndSent) outputEnd.tryFailure(cause);
    reportInputEnd(cause);
  }

  @Override
  protected void handlerRemoving(ChannelHandlerContext ctx) {
    if (ctx.channel().isOpen()) encryptHeld(); // Later writes no longer come by here.
  }

  @Override
  public void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {
    if (phase == Phase.ENDED || context == null) return;
    Channel channel = ctx.channel();
    if (handshake.isDone() && inputEnd.isDone() && held().isEmpty()) {
      phase = Phase.ENDED;
    } else if (channel.isOpen()) {
      end(new SSLException("The SslHandler was removed from " + channel + " while in use"), false);
    } else {
      end(handshake.isDone() ? closed("is closed") : Failures.closedEarly(channel), false);
    }
  }
}
