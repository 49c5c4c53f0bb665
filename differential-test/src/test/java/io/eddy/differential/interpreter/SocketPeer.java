package io.eddy.differential.interpreter;

import io.eddy.differential.Action.Peer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** The other end of a connection: a JDK socket, which involves neither library. */
final class SocketPeer {
  private final SocketChannel socket;
  private final ByteBuffer scratch = ByteBuffer.allocate(1 << 16);
  private final ByteArrayOutputStream arrived = new ByteArrayOutputStream();
  long receivedBytes;
  long sentBytes;
  private int sends;
  private boolean stalled;

  /** How the input ended, or null. */
  String end;

  SocketPeer(SocketChannel socket) throws IOException {
    this.socket = socket;
    socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
  }

  void perform(Peer action) throws IOException {
    if (!socket.isOpen()) return;
    switch (action) {
      case SEND -> send();
      case STALL -> stalled = true;
      case RESUME -> stalled = false;
      case HALF_CLOSE -> halfClose();
      case HANG_UP -> socket.close();
      case RESET -> socket.setOption(StandardSocketOptions.SO_LINGER, 0).close();
    }
  }

  private void halfClose() {
    try {
      socket.shutdownOutput();
    } catch (IOException _) {
      // The channel has reset the connection.
    }
  }

  private void send() {
    try {
      sentBytes += socket.write(ByteBuffer.wrap(Messages.bytes("<p" + sends++ + ">")));
    } catch (IOException _) {
      // One of the ends has closed, which the trace shows already.
    }
  }

  boolean isReading() {
    return socket.isOpen() && !stalled && end == null;
  }

  /** Reads what has arrived, and returns whether there was anything. */
  boolean read() {
    boolean any = false;
    while (isReading()) {
      try {
        int count = socket.read(scratch.clear());
        if (count == 0) break;
        if (count < 0) end = "end";
        arrived.write(scratch.array(), 0, scratch.position());
        receivedBytes += scratch.position();
      } catch (IOException _) {
        end = "reset";
      }
      any = true;
    }
    return any;
  }

  byte[] takeArrived() {
    byte[] bytes = arrived.toByteArray();
    arrived.reset();
    return bytes;
  }
}
