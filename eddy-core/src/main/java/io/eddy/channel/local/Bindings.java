package io.eddy.channel.local;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelException;
import io.eddy.util.internal.Simulator;
import java.net.SocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The local addresses that are in use. Any thread may call it. */
final class Bindings {
  private static final Bindings PROCESS = new Bindings();

  private final Map<SocketAddress, Channel> channels = new ConcurrentHashMap<>();

  static Bindings current() {
    return Simulator.scoped(PROCESS, Bindings::new);
  }

  /** Returns the address that the channel now has. */
  LocalAddress bind(Channel channel, SocketAddress wanted) {
    if (channel.localAddress() != null) throw new ChannelException(channel + " is bound already");
    if (!(wanted instanceof LocalAddress named))
      throw new ChannelException("A local channel needs a LocalAddress, not " + wanted);
    LocalAddress address =
        named.equals(LocalAddress.ANY) ? new LocalAddress("E" + channel.id().asLongText()) : named;
    Channel holder = channels.putIfAbsent(address, channel);
    if (holder != null) throw new ChannelException(address + " is in use by " + holder);
    return address;
  }

  @Nullable Channel boundTo(SocketAddress address) {
    return channels.get(address);
  }

  void unbind(Channel channel) {
    SocketAddress address = channel.localAddress();
    if (address != null) channels.remove(address, channel);
  }
}
