package io.eddy.benchmarks.load;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Follows a script on a socket. It never blocks after connecting. */
final class Connection {
  private static final int CLOSED = -1;

  final int index;

  private final Kernel kernel;
  private final Script script;
  private MemorySegment request = MemorySegment.NULL;
  private int socket = CLOSED;
  private boolean awaitsRoom;
  private long unsentBytes;
  private long requestOffset;

  Connection(int index, Script script, Kernel kernel) {
    this.index = index;
    this.kernel = kernel;
    this.script = script;
  }

  /** Takes a new socket. No reply may be awaited on the old one. */
  void connect() throws IOException {
    close();
    socket = kernel.connect(index);
  }

  /** Sends the request once more, behind any that are unsent or unanswered. */
  void ask() throws IOException {
    request = script.nextBatch();
    unsentBytes += request.byteSize();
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
    return script.check(scratch.asSlice(0, count));
  }

  void close() throws IOException {
    int open = socket;
    socket = CLOSED;
    if (open != CLOSED) kernel.close(open);
  }
}
