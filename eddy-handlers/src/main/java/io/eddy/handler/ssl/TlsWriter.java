package io.eddy.handler.ssl;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.ssl.TlsConnection.Phase;
import io.eddy.handler.ssl.internal.TlsEngine;
import io.eddy.internal.flow.Flow;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The output of a {@link TlsConnection}: its writes, then {@code close_notify}, then the close. */
final class TlsWriter {
  private final TlsConnection connection;
  private final ChannelHandlerContext ctx;
  private final PendingPlaintext held;

  /** The write of {@code close_notify}, from when that is asked for. Later writes fail. */
  private @Nullable ChannelPromise outputEnd;

  private boolean outputEndSent;

  /** A write, flush or end of output has met a handshake, and waits for {@link #catchUp}. */
  private boolean behind;

  private boolean flushOwed;
  private boolean closing;
  private boolean closedFirst;
  private boolean awaitsAnswer;
  private boolean keepsChannel;

  TlsWriter(TlsConnection connection) {
    this.connection = connection;
    ctx = connection.ctx;
    held = new PendingPlaintext(ctx);
  }

  boolean holdsWrites() {
    return !held.isEmpty();
  }

  /** Whether the close is this side's choice, and no answer to the end of input. */
  boolean closedFirst() {
    return closedFirst;
  }

  /** Whether the channel is closing, so that the program expects no more input. */
  boolean hasLostInterest() {
    return closing && !awaitsAnswer;
  }

  /** After {@link #closeOutbound}, the caller decides what becomes of the channel. */
  boolean keepsChannel() {
    return keepsChannel;
  }

  private boolean canEncrypt() {
    return connection.phase() == Phase.ESTABLISHED && !connection.isRenegotiating();
  }

  void write(Object message, ChannelPromise promise) {
    if (connection.phase() == Phase.ENDED || outputEnd != null) {
      PendingPlaintext.refuse(message, promise, whyNoWrites());
    } else if (connection.phase() == Phase.PLAIN) {
      ctx.write(message, promise);
    } else {
      boolean waits = !canEncrypt();
      behind |= waits;
      held.add(message, promise, waits);
      if (held.fillsRecord()) encryptHeld();
    }
  }

  private Throwable whyNoWrites() {
    Throwable failure = connection.failure();
    if (failure != null) return failure;
    Throwable refusal = Flow.of(ctx.channel()).refusal();
    if (refusal != null) return refusal;
    return closing || !ctx.channel().isOpen()
        ? connection.closed("is closed")
        : new SslClosedEngineException(ctx.channel() + " has ended its output with close_notify");
  }

  void flush() {
    switch (connection.phase()) {
      case PLAIN -> {
        connection.leavePlainText();
        ctx.flush();
        if (ctx.channel().isActive()) connection.start();
      }
      case IDLE, HANDSHAKING -> behind = flushOwed = true;
      case ESTABLISHED, ENDED -> {
        if (connection.isRenegotiating()) {
          behind = flushOwed = true;
          connection.advanceOrFail(); // The program may just have asked the engine to begin it.
          connection.keepHandshakeReading();
        }
        encryptHeld();
        ctx.flush();
      }
    }
  }

  /** Does what has waited for a handshake, if that is over. */
  void catchUp() {
    if (!behind || !canEncrypt()) return;
    boolean flush = flushOwed || outputEnd != null;
    behind = flushOwed = false;
    encryptHeld();
    if (outputEnd != null) endOutput();
    if (flush) ctx.flush();
  }

  void encryptHeld() {
    if (!canEncrypt()) return;
    try {
      held.encrypt(connection.tls());
    } catch (SSLException | RuntimeException | OutOfMemoryError cause) {
      connection.failUnsent(cause);
    }
  }

  /**
   * Refuses further writes. Writes what is held and {@code close_notify}, once that can be done.
   */
  ChannelFuture endOutput() {
    if (outputEnd == null) outputEnd = connection.unwatchedPromise();
    ChannelPromise end = outputEnd;
    if (!outputEndSent) encryptHeld();
    if (outputEndSent) return end;
    if (canEncrypt()) {
      outputEndSent = true;
      TlsEngine tls = connection.tls();
      tls.closeOutput();
      ctx.write(tls.output().take(), end);
    } else if (connection.phase() == Phase.ENDED) {
      end.tryFailure(whyNoWrites());
    } else {
      behind = true;
    }
    return end;
  }

  /** The channel is about to end its output without the handler's help. */
  void lastWrites() {
    if (connection.phase() == Phase.ESTABLISHED) endOutput();
  }

  ChannelFuture closeOutbound() {
    keepsChannel = true;
    return endOutput();
  }

  void close(ChannelPromise promise) {
    SslHandler handler = connection.handler;
    if (!closing) closedFirst = OutboundDecoder.hasInput(ctx.channel());
    closing = true;
    endOutput();
    if (!canEncrypt() && holdsWrites()) {
      if (connection.isRenegotiating()) flush();
      OutboundDecoder.closeAfter(
          ctx, connection.currentHandshake(), promise, connection::abort, ctx::close);
    } else {
      if (ctx.channel().isActive()) ctx.flush();
      boolean canAnswer =
          canEncrypt() && !handler.inputEnd.isDone() && OutboundDecoder.hasInput(ctx.channel());
      awaitsAnswer = canAnswer && handler.closeTimeouts.readMillis > 0;
      if (awaitsAnswer) handler.closeTimeouts.closeAfterAnswer(ctx, handler.inputEnd, promise);
      else ctx.close(promise);
    }
  }

  void fail(Throwable cause) {
    held.fail(cause);
    if (outputEnd != null && !outputEndSent) outputEnd.tryFailure(cause);
  }
}
