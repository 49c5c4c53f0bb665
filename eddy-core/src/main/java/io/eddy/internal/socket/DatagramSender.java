package io.eddy.internal.socket;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.unix.SegmentedDatagramPacket;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.PacketSocket;
import io.eddy.internal.flow.MessageOutbox;
import io.eddy.internal.loop.LoopMeter;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends one channel's packets in batches. A segmented packet goes to the kernel whole if it can,
 * and otherwise in slices: of as many datagrams as the kernel will cut apart, or of one each.
 */
final class DatagramSender {
  private static final int BATCH = 64;

  // What every kernel that can segment takes at once.
  private static final int MOST_SEGMENTS = 64;
  private static final int MOST_BYTES = 65_507;

  private final PacketSocket socket;

  /** How many bytes of the first packet have gone in slices. */
  private int sliced;

  /**
   * The kernel would not segment the first packet, as when a datagram is too large for the route.
   */
  private boolean refused;

  DatagramSender(PacketSocket socket) {
    this.socket = socket;
  }

  /** The size of the largest datagram in the packet. */
  static int datagramSize(DatagramPacket packet) {
    int length = packet.content().readableBytes();
    return packet instanceof SegmentedDatagramPacket segmented
        ? Math.min(length, segmented.segmentSize())
        : length;
  }

  /** Returns true if the kernel is full. A packet that cannot be sent fails only its own write. */
  boolean send(MessageOutbox outbox, Link link, LoopMeter meter) {
    // Writers are told between calls, which keeps a long run of failures linear.
    for (int failures = 0; outbox.sendable() > 0 && failures < BATCH; ) {
      List<DatagramPacket> batch = outbox.peek(BATCH, DatagramPacket.class);
      DatagramPacket first = batch.getFirst();
      try {
        int finished = goesWhole(first) ? link.send(wholePrefix(batch)) : sendSlices(first, link);
        if (finished == 0) return true;
        for (int i = 0; i < finished; i++) release((DatagramPacket) outbox.take(), meter);
      } catch (IOException | RuntimeException failure) {
        if (mayWorkUnsegmented(first, failure)) {
          refused = true;
          continue;
        }
        InetSocketAddress to = first.recipient();
        failures++;
        outbox.failFirst(to == null ? failure : SocketBase.naming(to, failure));
      }
      sliced = 0;
      refused = false;
    }
    return false;
  }

  /** The most bytes of the packet that one send can take. */
  private int sliceSize(DatagramPacket packet) {
    int size = datagramSize(packet);
    if (size == packet.content().readableBytes() || refused || !socket.canSegment()) return size;
    return size * Math.clamp(MOST_BYTES / size, 1, MOST_SEGMENTS);
  }

  private boolean goesWhole(DatagramPacket packet) {
    return packet.content().readableBytes() <= sliceSize(packet);
  }

  private List<DatagramPacket> wholePrefix(List<DatagramPacket> batch) {
    int end = 1;
    while (end < batch.size() && goesWhole(batch.get(end))) end++;
    return batch.subList(0, end);
  }

  /** Returns 1 once the packet is finished, or 0 if the kernel is full. */
  private int sendSlices(DatagramPacket packet, Link link) throws IOException {
    ByteBuf content = packet.content();
    int length = content.readableBytes();
    int size = sliceSize(packet);
    while (sliced < length) {
      List<DatagramPacket> slices = new ArrayList<>();
      for (long at = sliced; at < length && slices.size() < BATCH; at += size) {
        int index = content.readerIndex() + (int) at;
        slices.add(packet.replace(content.slice(index, (int) Math.min(size, length - at))));
      }
      int count = link.send(slices);
      if (count == 0) return 0;
      sliced += Math.min(count * size, length - sliced);
    }
    return 1;
  }

  /** A closed port is news of an earlier datagram, which a second attempt would hide. */
  private boolean mayWorkUnsegmented(DatagramPacket packet, Exception failure) {
    return sliceSize(packet) > datagramSize(packet)
        && !(failure instanceof PortUnreachableException);
  }

  private static void release(DatagramPacket packet, LoopMeter meter) {
    meter.wrote(packet.content().readableBytes());
    ReferenceCountUtil.safeRelease(packet);
  }
}
