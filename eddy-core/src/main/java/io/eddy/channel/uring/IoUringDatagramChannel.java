package io.eddy.channel.uring;

import io.eddy.channel.socket.InternetProtocolFamily;
import io.eddy.channel.socket.SocketProtocolFamily;
import io.eddy.internal.socket.UdpChannel;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket on any loop, whatever its driver. Any thread may call it, and a write takes over its
 * message.
 */
public final class IoUringDatagramChannel extends UdpChannel {
  public IoUringDatagramChannel() {
    super(null);
  }

  public IoUringDatagramChannel(@Nullable InternetProtocolFamily family) {
    super(family);
  }

  public IoUringDatagramChannel(@Nullable SocketProtocolFamily family) {
    super(ipVersionOf(family));
  }

  /**
   * Whether io_uring works here, so that a {@link io.eddy.channel.unix.SegmentedDatagramPacket} can
   * be cheaper than its datagrams. Every driver can send one.
   */
  public static boolean isSegmentedDatagramPacketSupported() {
    return IoUring.isAvailable();
  }
}
