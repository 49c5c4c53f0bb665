package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.internal.flow.Flow;
import io.eddy.util.ReferenceCounted;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import io.eddy.util.concurrent.ImmediateExecutor;
import io.eddy.util.concurrent.PromiseNotifier;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Essential;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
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
  final Outcome handshake = new Outcome();
  final Outcome inputEnd = new Outcome();
  final CloseTimeouts closeTimeouts = new CloseTimeouts();
  volatile SSLEngine engine;
  volatile long handshakeTimeoutMillis = DEFAULT_HANDSHAKE_TIMEOUT_MILLIS;

  /** Makes a client's engine again, if it was made before its peer was known. */
  @Nullable Function<InetSocketAddress, SSLEngine> engineForPeer;

  private final boolean startTls;
  private final @Nullable Executor taskExecutor;

  /** Null until this is added to a pipeline. */
  private volatile @Nullable TlsConnection connection;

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

  /**
   * With both {@linkplain #SslHandler(SSLEngine, boolean) STARTTLS} and an {@linkplain
   * #SslHandler(SSLEngine, Executor) executor}.
   */
  public SslHandler(SSLEngine engine, boolean startTls, Executor delegatedTaskExecutor) {
    this.engine = requireNonNull(engine, "engine");
    requireNonNull(delegatedTaskExecutor, "delegatedTaskExecutor");
    boolean inline =
        delegatedTaskExecutor == ImmediateEventExecutor.INSTANCE
            || delegatedTaskExecutor == ImmediateExecutor.INSTANCE;
    taskExecutor = inline ? null : delegatedTaskExecutor;
    this.startTls = startTls;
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

  /** Succeeds when the first handshake has, and otherwise fails with the reason. */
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

  /** See {@link #setHandshakeTimeoutMillis}. */
  public void setHandshakeTimeout(long timeout, TimeUnit unit) {
    setHandshakeTimeoutMillis(unit.toMillis(timeout));
  }

  /** Set it before the handshake starts. Zero means no limit. Default: 10 s. */
  public void setHandshakeTimeoutMillis(long millis) {
    handshakeTimeoutMillis = Checks.notNegative(millis, "handshakeTimeoutMillis");
  }

  /** See {@link #setCloseNotifyFlushTimeoutMillis}. */
  public final void setCloseNotifyFlushTimeout(long timeout, TimeUnit unit) {
    setCloseNotifyFlushTimeoutMillis(unit.toMillis(timeout));
  }

  /** Sets the channel's {@link ChannelOption#CLOSE_TIMEOUT_MILLIS}. Zero means no limit. */
  public final void setCloseNotifyFlushTimeoutMillis(long millis) {
    closeTimeouts.flushMillis = Checks.notNegative(millis, "closeNotifyFlushTimeoutMillis");
    closeTimeouts.applyTo(handshake.context);
  }

  /** See {@link #setCloseNotifyReadTimeoutMillis}. */
  public final void setCloseNotifyReadTimeout(long timeout, TimeUnit unit) {
    setCloseNotifyReadTimeoutMillis(unit.toMillis(timeout));
  }

  /**
   * Makes a close wait this long for the peer's {@code close_notify}, and sets the channel's {@link
   * ChannelOption#CLOSE_DRAIN_MILLIS}. Zero, the default, does neither.
   */
  public final void setCloseNotifyReadTimeoutMillis(long millis) {
    closeTimeouts.readMillis = Checks.notNegative(millis, "closeNotifyReadTimeoutMillis");
    closeTimeouts.applyTo(handshake.context);
  }

  /** Sends all that was written and then {@code close_notify}, and leaves the channel open. */
  public ChannelFuture closeOutbound() {
    return closeOutbound(connection().ctx.newPromise());
  }

  /** The same as {@link #closeOutbound()}, with the caller's promise. */
  public ChannelFuture closeOutbound(ChannelPromise promise) {
    TlsConnection tls = connection();
    Essential close =
        () -> {
          tls.writer.closeOutbound().addListener(new PromiseNotifier<Void, ChannelFuture>(promise));
          tls.ctx.flush();
        };
    EventExecutor executor = tls.ctx.executor();
    if (executor.inEventLoop()) close.run();
    else if (!Essential.offer(executor, close)) promise.tryFailure(tls.closed("is closed"));
    return promise;
  }

  private TlsConnection connection() {
    TlsConnection added = connection;
    if (added == null) throw new IllegalStateException("The SslHandler is not in a pipeline yet");
    return added;
  }

  /** An engine's peer is fixed when it is made, and the name check depends on it. */
  final SSLEngine engineFor(@Nullable SocketAddress peer) {
    if (engineForPeer == null || !(peer instanceof InetSocketAddress address)) return engine;
    SSLEngine unnamed = engine;
    engine = engineForPeer.apply(address);
    engine.setSSLParameters(unnamed.getSSLParameters());
    release(unnamed);
    return engine;
  }

  private static void release(SSLEngine engine) {
    if (engine instanceof ReferenceCounted counted && counted.refCnt() > 0) counted.release();
  }

  /** Whether this is in a pipeline on the caller's loop, and has its handshake still ahead. */
  final boolean awaitsHandshake() {
    return connection != null && connection().ctx.executor().inEventLoop() && !handshake.isDone();
  }

  /** For a handler that has held writes and hands them over. */
  final TlsWriter writer() {
    return connection().writer;
  }

  // The pipeline's calls

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    handshake.context = inputEnd.context = ctx;
    var tls = new TlsConnection(this, ctx, startTls, taskExecutor);
    connection = tls;
    closeTimeouts.applyTo(ctx);
    Flow.of(ctx.channel()).beforeOutputEnds(ctx, tls.writer::lastWrites);
    if (!ctx.channel().isActive()) return;
    dropEarlyInput(ctx);
    tls.start();
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remote,
      @Nullable SocketAddress local,
      ChannelPromise promise)
      throws Exception {
    connection().connecting(remote);
    ctx.connect(remote, local, promise);
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    connection().active();
    ctx.fireChannelActive();
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws SSLException {
    awaitReadableBytes(connection().reader.read(in, out));
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    connection().reader.batchEnded();
    super.channelReadComplete(ctx);
    keepHandshakeReading(ctx); // Even if the batch passed on a message that was not TLS.
  }

  @Override
  protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
    connection().reader.ended();
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    writer().write(message, promise);
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    writer().flush();
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    writer().close(promise);
  }

  @Override
  protected void handlerRemoving(ChannelHandlerContext ctx) {
    // Later writes no longer come by here.
    if (connection != null && ctx.channel().isOpen()) writer().encryptHeld();
  }

  @Override
  public void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {
    try {
      if (connection != null) connection().removed();
    } finally {
      release(engine);
    }
  }

  /** For the pipeline. Not API. */
  @Override
  public final boolean hasDecrypted() {
    return handshake.isSuccess();
  }

  /** For the pipeline. Not API. */
  @Override
  public final void refuseEarlyInput(ChannelHandlerContext ctx) {
    connection().fail(Failures.earlyInput());
  }

  /** For the pipeline. Not API. */
  @Override
  public final void keepHandshakeReading(ChannelHandlerContext ctx) {
    if (connection != null) connection().keepHandshakeReading();
  }

  /** For the channel, which is about to shut down its output. Not API. */
  @Override
  public final boolean afterQueuedWrites(ChannelHandlerContext link, Runnable next) {
    writer().endOutput().addListener(_ -> next.run());
    writer().flush();
    return true;
  }
}
