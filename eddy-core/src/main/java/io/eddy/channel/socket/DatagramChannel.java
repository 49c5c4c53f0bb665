package io.eddy.channel.socket;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket. It reads {@link DatagramPacket}s, always whole, and writes them or, once connected,
 * plain buffers. A datagram that cannot be sent fails its own write and no other. Any thread may
 * call it, and a write takes over its message.
 */
public interface DatagramChannel extends Channel {
  @Override
  DatagramChannelConfig config();

  @Override
  @Nullable InetSocketAddress localAddress();

  @Override
  @Nullable InetSocketAddress remoteAddress();

  boolean isConnected();

  /**
   * Joins on {@link ChannelOption#IP_MULTICAST_IF}, or else on the interface that it is bound to.
   */
  default ChannelFuture joinGroup(InetAddress group) {
    return joinGroup(group, null, null);
  }

  default ChannelFuture joinGroup(InetSocketAddress group, NetworkInterface on) {
    return joinGroup(group.getAddress(), on, null);
  }

  /** With a source, receives only what that address sends to the group. */
  ChannelFuture joinGroup(
      InetAddress group, @Nullable NetworkInterface on, @Nullable InetAddress source);

  default ChannelFuture leaveGroup(InetAddress group) {
    return leaveGroup(group, null, null);
  }

  default ChannelFuture leaveGroup(InetSocketAddress group, NetworkInterface on) {
    return leaveGroup(group.getAddress(), on, null);
  }

  ChannelFuture leaveGroup(
      InetAddress group, @Nullable NetworkInterface on, @Nullable InetAddress source);

  default ChannelFuture block(InetAddress group, InetAddress source) {
    return block(group, null, source);
  }

  /** Stops receiving what one address sends to a group that was joined without a source. */
  ChannelFuture block(InetAddress group, @Nullable NetworkInterface on, InetAddress source);
}
