package io.eddy.channel.kqueue;

import io.eddy.channel.socket.InternetProtocolFamily;
import io.eddy.internal.socket.UdpChannel;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket on any loop, whatever its driver. Any thread may call it, and a write takes over its
 * message.
 */
public final class KQueueDatagramChannel extends UdpChannel {
  public KQueueDatagramChannel() {
    this(null);
  }

  public KQueueDatagramChannel(@Nullable InternetProtocolFamily family) {
    super(family);
  }
}
