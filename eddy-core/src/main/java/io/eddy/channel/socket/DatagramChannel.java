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

  /** Whether {@code connect} has fixed its peer. An unconnected channel is active all the same. */
  boolean isConnected();

  /**
   * Starts to receive a multicast group's datagrams, on {@link ChannelOption#IP_MULTICAST_IF} or
   * else on the interface that the channel is bound to. The future fails if the address is not
   * multicast.
   */
  default ChannelFuture joinGroup(InetAddress group) {
    return joinGroup(group, null, null);
  }

  /** Joins a multicast group on this interface. The address's port is ignored. */
  default ChannelFuture joinGroup(InetSocketAddress group, NetworkInterface on) {
    return joinGroup(group.getAddress(), on, null);
  }

  /**
   * Joins a multicast group. With a source, it receives only what that address sends to the group.
   */
  ChannelFuture joinGroup(
      InetAddress group, @Nullable NetworkInterface on, @Nullable InetAddress source);

  /** Undoes the {@code joinGroup} that had the same arguments. */
  default ChannelFuture leaveGroup(InetAddress group) {
    return leaveGroup(group, null, null);
  }

  /** Undoes the {@code joinGroup} that had the same arguments. */
  default ChannelFuture leaveGroup(InetSocketAddress group, NetworkInterface on) {
    return leaveGroup(group.getAddress(), on, null);
  }

  /** Undoes the {@code joinGroup} that had the same arguments. */
  ChannelFuture leaveGroup(
      InetAddress group, @Nullable NetworkInterface on, @Nullable InetAddress source);

  /** Stops receiving what one address sends to a group that was joined without a source. */
  default ChannelFuture block(InetAddress group, InetAddress source) {
    return block(group, null, source);
  }

  /** Stops receiving what one address sends to a group that was joined without a source. */
  ChannelFuture block(InetAddress group, @Nullable NetworkInterface on, InetAddress source);
}
