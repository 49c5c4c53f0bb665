package io.eddy.benchmarks.load;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** Repeats one exchange on a socket. It never blocks after connecting. */
final class Connection implements Closeable {
  final int index;

  private final SocketChannel socket;
  private final SelectionKey key;
  private final ByteBuffer request;
  private final MemorySegment reply;
  private long unsentBytes;
  private long awaitedBytes;
  private long replyOffset;

  Connection(int index, Exchange exchange, InetSocketAddress server, Selector selector)
      throws IOException {
    this.index = index;
    request = exchange.request().asByteBuffer();
    reply = exchange.reply();
    socket = SocketChannel.open(StandardProtocolFamily.INET);
    try {
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
      // Closing then resets, so that ports are not used up by TIME_WAIT.
      socket.setOption(StandardSocketOptions.SO_LINGER, 0);
      socket.connect(server);
      key = socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
    } catch (IOException failure) {
      socket.close();
      throw failure;
    }
  }

  /** Sends the request once more, behind any that are unsent or unanswered. */
  void ask() throws IOException {
    unsentBytes += request.capacity();
    awaitedBytes += reply.byteSize();
    send();
  }

  void send() throws IOException {
    while (unsentBytes > 0) {
      unsentBytes -= socket.write(request);
      if (request.hasRemaining()) break;
      request.rewind();
    }
    key.interestOps(SelectionKey.OP_READ | (unsentBytes > 0 ? SelectionKey.OP_WRITE : 0));
  }

  /** Reads once, checks every byte, and returns how many replies that completed. */
  int receive(ByteBuffer scratch, MemorySegment scratchBytes) throws IOException {
    int count = socket.read(scratch.clear());
    if (count < 0) throw new EOFException("The server closed connection " + index);
    awaitedBytes -= count;
    if (awaitedBytes < 0) throw new IOException("Wrong reply: more bytes than were asked for");
    int completed = 0;
    for (long at = 0; at < count; ) {
      long length = Math.min(count - at, reply.byteSize() - replyOffset);
      long end = replyOffset + length;
      long wrong = MemorySegment.mismatch(scratchBytes, at, at + length, reply, replyOffset, end);
      if (wrong >= 0)
        throw new IOException("Wrong reply: byte " + (replyOffset + wrong) + " differs");
      at += length;
      replyOffset = end == reply.byteSize() ? 0 : end;
      if (replyOffset == 0) completed++;
    }
    return completed;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
