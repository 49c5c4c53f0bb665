package io.eddy.internal.driver;

import io.eddy.channel.socket.DatagramPacket;
import java.io.IOException;

/** What a UDP socket adds. Its link's messages are {@link DatagramPacket}s. */
public interface PacketSocket extends Socket {
  /** More than any UDP payload, so a buffer of this size never truncates one. */
  int MAX_DATAGRAM = 64 << 10;

  /** Whether its link cuts a segmented packet into datagrams. If not, each packet sends one. */
  default boolean canSegment() {
    return false;
  }

  void disconnect() throws IOException;

  void change(Membership membership) throws IOException;
}
