package io.eddy.benchmarks.load;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Repeats one exchange on a socket. It never blocks after connecting. */
final class Connection {
  private static final int CLOSED = -1;

  final int index;

  private final Kernel kernel;
  private final MemorySegment request;
  private final MemorySegment reply;
  private int socket = CLOSED;
  private boolean awaitsRoom;
  private long unsentBytes;
  private long awaitedBytes;
  private long requestOffset;
  private long replyOffset;

  Connection(int index, Exchange exchange, Kernel kernel) {
    this.index = index;
    this.kernel = kernel;
    request = exchange.request();
    reply = exchange.reply();
  }

  /** Takes a new socket. No reply may be awaited on the old one. */
  void connect() throws IOException {
    close();
    socket = kernel.connect(index);
  }

  /** Sends the request once more, behind any that are unsent or unanswered. */
  void ask() throws IOException {
    unsentBytes += request.byteSize();
    awaitedBytes += reply.byteSize();
    send();
  }

  void send() throws IOException {
    while (unsentBytes > 0) {
      int sent = kernel.send(socket, request.asSlice(requestOffset));
      if (sent < 0) break;
      unsentBytes -= sent;
      requestOffset = (requestOffset + sent) % request.byteSize();
    }
    if (awaitsRoom == (unsentBytes > 0)) return;
    awaitsRoom = unsentBytes > 0;
    kernel.watch(socket, index, Kernel.READABLE | (awaitsRoom ? Kernel.WRITABLE : 0));
  }

  /** Reads once, checks every byte, and returns how many replies that completed. */
  int receive(MemorySegment scratch) throws IOException {
    int count = kernel.receive(socket, scratch);
    if (count < 0) return 0;
    if (count == 0) throw new EOFException("The server closed connection " + index);
    awaitedBytes -= count;
    if (awaitedBytes < 0) throw new IOException("Wrong reply: more bytes than were asked for");
    int completed = 0;
    for (long at = 0; at < count; ) {
      long length = Math.min(count - at, reply.byteSize() - replyOffset);
      long end = replyOffset + length;
      long wrong = MemorySegment.mismatch(scratch, at, at + length, reply, replyOffset, end);
      if (wrong >= 0)
        throw new IOException("Wrong reply: byte " + (replyOffset + wrong) + " differs");
      at += length;
      replyOffset = end % reply.byteSize();
      if (replyOffset == 0) completed++;
    }
    return completed;
  }

  void close() throws IOException {
    int open = socket;
    socket = CLOSED;
    if (open != CLOSED) kernel.close(open);
  }
}
