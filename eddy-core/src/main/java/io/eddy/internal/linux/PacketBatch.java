package io.eddy.internal.linux;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.unix.SegmentedDatagramPacket;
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

  // struct mmsghdr. The control block begins with an array of them.
  private static final int MSG_NAME = 0;
  private static final int MSG_NAMELEN = 8;
  private static final int MSG_IOV = 16;
  private static final int MSG_IOVLEN = 24;
  private static final int MSG_CONTROL = 32;
  private static final int MSG_CONTROLLEN = 40;
  private static final int MSG_FLAGS = 48;
  private static final int MSG_LEN = 56;
  private static final int ENTRY = 64;

  // What an entry points to is at these distances from it: an iovec, an address and a cmsghdr.
  private static final int VECTOR = MOST_SENT * ENTRY;
  private static final int ADDRESS = VECTOR + 16;
  private static final int ADDRESS_ROOM = 32;
  private static final int CMSG = 2 * VECTOR;

  // struct cmsghdr, with a segment size as its data
  private static final int CMSG_LEVEL = 8;
  private static final int CMSG_TYPE = 12;
  private static final int CMSG_DATA = 16;
  private static final int CMSG_SPACE = 24;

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
    if (control == 0) control = memory.map(3 * VECTOR);
    return control + (long) number * ENTRY;
  }

  /** Returns the address of the entry. */
  private long describe(int number, int dataIndex, int length, int addressSize) throws IOException {
    long header = header(number);
    Memory.zero(header, ENTRY);
    Memory.putLong(header + MSG_NAME, addressSize == 0 ? 0 : header + ADDRESS);
    Memory.putInt(header + MSG_NAMELEN, addressSize);
    Memory.putLong(header + MSG_IOV, header + VECTOR);
    Memory.putLong(header + MSG_IOVLEN, 1);
    Memory.putLong(header + VECTOR, data().address() + dataIndex);
    Memory.putLong(header + VECTOR + Long.BYTES, length);
    return header;
  }

  private static void addControlMessage(long header) {
    Memory.putLong(header + MSG_CONTROL, header + CMSG);
    Memory.putLong(header + MSG_CONTROLLEN, CMSG_SPACE);
  }

  /**
   * Copies them all out before it returns, so that handlers can send through the same memory.
   * Datagrams that the kernel has joined count as one towards {@code most}.
   */
  void receive(NativeSocket socket, Queue<DatagramPacket> into, int most) throws IOException {
    int wanted = Math.min(most, MOST_RECEIVED);
    for (int i = 0; i < wanted; i++)
      addControlMessage(
          describe(i, i * PacketSocket.MAX_DATAGRAM, PacketSocket.MAX_DATAGRAM, ADDRESS_ROOM));
    int count = check(Syscall.RECVMMSG.call(socket.fd(), header(0), wanted));
    boolean truncated = false;
    for (int i = 0; i < count; i++) {
      if ((Memory.getInt(header(i) + MSG_FLAGS) & MSG_TRUNC) != 0) truncated = true;
      else copyOut(header(i), i * PacketSocket.MAX_DATAGRAM, into);
    }
    if (truncated)
      throw new SocketException(
          "A datagram of over " + PacketSocket.MAX_DATAGRAM + " bytes was dropped");
  }

  /** Each datagram gets a buffer of its own, so that keeping one does not keep its neighbours. */
  private void copyOut(long header, int index, Queue<DatagramPacket> into) throws IOException {
    var sender = (InetSocketAddress) SocketAddresses.read(header + ADDRESS, ADDRESS_ROOM);
    int length = Memory.getInt(header + MSG_LEN);
    // UDP_GRO's is the only control message that a socket asks for.
    boolean joined = Memory.getLong(header + MSG_CONTROLLEN) > 0;
    int size = joined ? Memory.getInt(header + CMSG + CMSG_DATA) : length;
    int at = 0;
    do {
      ByteBuf content = Received.copy(data().bytes(), index + at, Math.min(size, length - at));
      into.add(new DatagramPacket(content, null, sender));
      at += size;
    } while (at < length);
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
        int addressSize =
            to == null
                ? 0
                : SocketAddresses.write(header(count) + ADDRESS, to, socket.family, false);
        long header = describe(count, used, length, addressSize);
        if (packet instanceof SegmentedDatagramPacket segmented && segmented.segmentSize() < length)
          askToSegment(header, segmented.segmentSize());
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

  private static void askToSegment(long header, int size) {
    addControlMessage(header);
    long message = header + CMSG;
    Memory.putLong(message, CMSG_DATA + Short.BYTES);
    Memory.putInt(message + CMSG_LEVEL, OptionCode.UDP_SEGMENT.level());
    Memory.putInt(message + CMSG_TYPE, OptionCode.UDP_SEGMENT.number());
    Memory.putShort(message + CMSG_DATA, size);
  }

  private static int check(int result) throws IOException {
    if (result == -Errno.ECONNREFUSED) throw new PortUnreachableException("Port unreachable");
    return NativeSocket.transferred(result);
  }

  void close() {
    memory.give(data);
  }
}
