package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.handler.ssl.TlsConnection.Phase;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.util.internal.Essential;
import java.util.List;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;

/** The input of a {@link TlsConnection}: its records, and its end. */
final class TlsReader {
  private final TlsConnection connection;
  private final SslHandler handler;
  private final ChannelHandlerContext ctx;
  private boolean deliveredInBatch;

  TlsReader(TlsConnection connection) {
    this.connection = connection;
    handler = connection.handler;
    ctx = connection.ctx;
  }

  /** Consumes one record if it is whole, and otherwise returns how long it will be. */
  int read(ByteBuf in, List<Object> out) {
    connection.leavePlainText(); // With STARTTLS, the peer may not have waited for the go-ahead.
    connection.start();
    if (connection.phase() == Phase.ENDED || handler.inputEnd.isDone()) {
      in.skipBytes(in.readableBytes());
    } else if (!connection.isDelegated()) {
      try {
        int length = Records.lengthAt(in, in.readerIndex());
        if (in.readableBytes() < length) return length;
        readRecord(in, length, out);
      } catch (Throwable cause) {
        in.skipBytes(in.readableBytes());
        connection.fail(cause);
      }
      if (connection.phase() == Phase.ENDED) connection.dropOutput();
    }
    return 0;
  }

  private void readRecord(ByteBuf in, int length, List<Object> out) throws SSLException {
    int type = in.getByte(in.readerIndex());
    if (type != Records.APPLICATION_DATA && connection.phase() == Phase.ESTABLISHED) {
      if (type == Records.HANDSHAKE && !handler.engine.getUseClientMode())
        throw new SSLException("The client tried to renegotiate TLS, which Eddy's servers refuse");
      if (type == Records.ALERT) letRepliesInFirst();
      if (connection.phase() == Phase.ENDED) return;
    }
    connection.tls().begin();
    ByteBuf plain = connection.tls().decrypt(in, length);
    if (plain != null && connection.writer.hasLostInterest()) {
      plain.release();
    } else if (plain != null) {
      deliveredInBatch = true;
      out.add(plain);
    }
    if (connection.phase() == Phase.ENDED) return; // A trust manager may close the channel.
    connection.advance();
    boolean live = !connection.isDelegated() && connection.phase() != Phase.ENDED;
    if (live && handler.engine.isInboundDone()) peerClosed();
  }

  /** In TLS 1.2 the peer's {@code close_notify} ends our output too. */
  private void letRepliesInFirst() {
    if (deliveredInBatch) ctx.fireChannelReadComplete();
    connection.writer.encryptHeld();
  }

  void batchEnded() {
    deliveredInBatch = false;
  }

  private void peerClosed() throws SSLException {
    if (connection.phase() != Phase.ESTABLISHED)
      throw new SSLHandshakeException("The peer sent close_notify during the TLS handshake");

    if (handler.engine.isOutboundDone()) connection.writer.endOutput();
    handler.inputEnd.report(ctx, SslCloseCompletionEvent.SUCCESS);
    if (connection.writer.keepsChannel() || ctx.isRemoved()) return;
    // The channel then treats it as the end of a plain stream, with its half-closure and auto-read.
    if (ctx.channel() instanceof DuplexChannel duplex)
      duplex.shutdownInput(connection.unwatchedPromise());
    else Essential.offer(ctx.executor(), (Essential) ctx.channel()::close);
  }

  /** The channel's input has ended. */
  void ended() {
    if (connection.phase() == Phase.ENDED) return;
    if (connection.phase() != Phase.ESTABLISHED) {
      connection.abort(Failures.closedEarly(ctx.channel()));
    } else if (!handler.inputEnd.isDone()) {
      reportEnd(
          connection.closed(
              connection.writer.closedFirst()
                  ? "was closed by this side before the peer's close_notify"
                  : "ended without the peer's close_notify, so what was read may be truncated"));
    }
  }

  void reportEnd(Throwable cause) {
    handler.inputEnd.report(ctx, new SslCloseCompletionEvent(cause));
  }
}
