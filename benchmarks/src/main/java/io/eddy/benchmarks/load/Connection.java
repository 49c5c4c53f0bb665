package io.eddy.benchmarks.load;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Follows a script on a socket. It never blocks after connecting. */
abstract sealed class Connection permits PlainConnection, TlsConnection {
  private static final int CLOSED = -1;

  final int index;
  final Script script;

  private final Kernel kernel;
  private int socket = CLOSED;
  private boolean awaitsRoom;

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

  /** Sends the script's next batch. */
  abstract void ask() throws IOException;

  /** Sends what the socket had no room for. */
  abstract void send() throws IOException;

  /** Reads once, checks every byte, and returns how many replies that completed. */
  abstract int receive(MemorySegment scratch) throws IOException;

  /** Returns how many bytes the socket took. */
  final int write(MemorySegment bytes) throws IOException {
    return Math.max(0, kernel.send(socket, bytes));
  }

  /** Returns how many bytes were waiting. */
  final int read(MemorySegment room) throws IOException {
    int count = kernel.receive(socket, room);
    if (count == 0) throw new EOFException("The server closed connection " + index);
    return Math.max(0, count);
  }

  final void awaitRoom(boolean wanted) throws IOException {
    if (awaitsRoom == wanted) return;
    awaitsRoom = wanted;
    kernel.watch(socket, index, Kernel.READABLE | (wanted ? Kernel.WRITABLE : 0));
  }

  void close() throws IOException {
    int open = socket;
    socket = CLOSED;
    if (open != CLOSED) kernel.close(open);
  }
}
