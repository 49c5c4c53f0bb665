package io.eddy.internal.linux;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.PacketSocket;
import io.eddy.internal.driver.Received;
import io.eddy.internal.memory.Block;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketException;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Receives or sends many datagrams in one system call. Its memory is taken on first use. */
final class PacketBatch {
  private static final int MOST_RECEIVED = 16;
  private static final int MOST_SENT = 64;
  private static final int DATA_SIZE = MOST_RECEIVED * PacketSocket.MAX_DATAGRAM;
  private static final int MSG_TRUNC = 0x20;

  // The control block has the mmsghdr array, and then a vector and an address for each.
  private static final int ENTRY = 64;
  private static final int EXTRAS = MOST_SENT * ENTRY;
  private static final int ADDRESS_OFFSET = 16;
  private static final int ADDRESS_ROOM = 32;

  private final MappedMemory memory;
  private @Nullable Block data;
  private long control;

  PacketBatch(MappedMemory memory) {
    this.memory = memory;
  }

  private Block data() throws IOException {
    if (data == null) data = memory.take(DATA_SIZE);
    return data;
  }

  private long header(int number) throws IOException {
    if (control == 0) control = memory.map(2 * EXTRAS);
    return control + (long) number * ENTRY;
  }

  private void describe(int number, int dataIndex, int length, int addressSize) throws IOException {
    long header = header(number);
    long vector = header + EXTRAS;
    Memory.zero(header, ENTRY);
    Memory.putLong(header, addressSize == 0 ? 0 : vector + ADDRESS_OFFSET);
    Memory.putInt(header + 8, addressSize);
    Memory.putLong(header + 16, vector);
    Memory.putLong(header + 24, 1);
    Memory.putLong(vector, data().address() + dataIndex);
    Memory.putLong(vector + 8, length);
  }

  /** Copies them all out before it returns, so that handlers can send through the same memory. */
  void receive(NativeSocket socket, Queue<DatagramPacket> into, int most) throws IOException {
    int wanted = Math.min(most, MOST_RECEIVED);
    for (int i = 0; i < wanted; i++)
      describe(i, i * PacketSocket.MAX_DATAGRAM, PacketSocket.MAX_DATAGRAM, ADDRESS_ROOM);
    int count = check(Syscall.RECVMMSG.call(socket.fd(), header(0), wanted));
    boolean truncated = false;
    for (int i = 0; i < count; i++) {
      if ((Memory.getInt(header(i) + 48) & MSG_TRUNC) != 0) {
        truncated = true;
        continue;
      }
      var sender =
          (InetSocketAddress)
              SocketAddresses.read(header(i) + EXTRAS + ADDRESS_OFFSET, ADDRESS_ROOM);
      into.add(
          new DatagramPacket(
              Received.copy(
                  data().bytes(), i * PacketSocket.MAX_DATAGRAM, Memory.getInt(header(i) + 56)),
              null,
              sender));
    }
    if (truncated)
      throw new SocketException(
          "A datagram of over " + PacketSocket.MAX_DATAGRAM + " bytes was dropped");
  }

  /** As {@link Link#send(List)}. */
  int send(NativeSocket socket, List<DatagramPacket> packets) throws IOException {
    int count = 0;
    int used = 0;
    for (DatagramPacket packet : packets) {
      ByteBuf content = packet.content();
      int length = content.readableBytes();
      if (count == MOST_SENT || used + length > DATA_SIZE) break;
      try {
        content.getBytes(content.readerIndex(), data().bytes().slice(used, length));
        InetSocketAddress to = packet.recipient();
        describe(
            count,
            used,
            length,
            to == null
                ? 0
                : SocketAddresses.write(
                    header(count) + EXTRAS + ADDRESS_OFFSET, to, socket.family, false));
      } catch (RuntimeException unfit) {
        if (count == 0) throw unfit;
        break; // It will be first in the next batch.
      }
      count++;
      used += length;
    }
    return check(
        (int)
            Syscall.SENDMMSG.call(
                socket.fd(), header(0), count, NativeSocket.NOSIGNAL_DONTWAIT, 0, 0));
  }

  private static int check(int result) throws IOException {
    if (result == -Errno.ECONNREFUSED) throw new PortUnreachableException("Port unreachable");
    return NativeSocket.transferred(result);
  }

  void close() {
    memory.give(data);
  }
}
