package io.eddy.channel.socket.nio;

import io.eddy.channel.socket.InternetProtocolFamily;
import io.eddy.channel.socket.SocketProtocolFamily;
import io.eddy.internal.socket.UdpChannel;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket on any loop, whatever its driver. Any thread may call it, and a write takes over its
 * message.
 */
public final class NioDatagramChannel extends UdpChannel {
  public NioDatagramChannel() {
    super(null);
  }

  public NioDatagramChannel(@Nullable InternetProtocolFamily family) {
    super(family);
  }

  public NioDatagramChannel(@Nullable SocketProtocolFamily family) {
    super(ipVersionOf(family));
  }
}
