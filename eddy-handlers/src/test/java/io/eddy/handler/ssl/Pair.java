package io.eddy.handler.ssl;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/** A client and a server on embedded channels, and the wire between them. */
final class Pair implements AutoCloseable {
  static final ByteBufAllocator ALLOC = ByteBufAllocator.DEFAULT;

  final TlsRecorder atClient = new TlsRecorder();
  final TlsRecorder atServer = new TlsRecorder();
  final EmbeddedChannel client;
  final EmbeddedChannel server;

  /** Each flight is cut into reads of this many bytes. */
  int step = Integer.MAX_VALUE;

  Pair(ChannelHandler clientTls, ChannelHandler serverTls) {
    client = new EmbeddedChannel(clientTls, atClient);
    server = new EmbeddedChannel(serverTls, atServer);
  }

  /** Has tried a handshake. */
  static Pair of(SslContextBuilder client, SslContextBuilder server) throws SSLException {
    return of(client.build(), server.build());
  }

  static Pair of(SslContext client, SslContext server) {
    return new Pair(client.newHandler(ALLOC, "localhost", 1), server.newHandler(ALLOC)).exchange();
  }

  static SSLEngine engine(EmbeddedChannel channel) {
    return channel.pipeline().get(SslHandler.class).engine();
  }

  static byte[] sentBy(EmbeddedChannel channel) {
    channel.runPendingTasks();
    var bytes = new ByteArrayOutputStream();
    for (ByteBuf next; (next = channel.readOutbound()) != null; next.release())
      bytes.writeBytes(ByteBufUtil.getBytes(next));
    return bytes.toByteArray();
  }

  boolean deliver(byte[] bytes, EmbeddedChannel to) {
    for (int done = 0, length; done < bytes.length && to.isOpen(); done += length) {
      length = Math.min(step, bytes.length - done);
      to.writeInbound(ALLOC.buffer(length).writeBytes(bytes, done, length));
    }
    return bytes.length > 0;
  }

  Pair exchange() {
    for (boolean moved = true; moved; ) {
      moved = deliver(sentBy(client), server);
      moved |= deliver(sentBy(server), client);
    }
    return this;
  }

  @Override
  public void close() {
    for (EmbeddedChannel channel : List.of(client, server)) {
      channel.close();
      // The close may be waiting for a handshake.
      for (int minute = 0; minute < 5 && channel.isOpen(); minute++) {
        channel.advanceTimeBy(1, MINUTES);
        channel.runPendingTasks();
      }
      channel.finishAndReleaseAll();
    }
  }
}
