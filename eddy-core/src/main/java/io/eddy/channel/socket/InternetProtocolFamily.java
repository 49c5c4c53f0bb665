package io.eddy.channel.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.util.NetUtil;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;

/** An IP version. A channel without one uses both. */
public enum InternetProtocolFamily {
  IPv4,
  IPv6;

  public static InternetProtocolFamily of(InetAddress address) {
    return requireNonNull(address, "address") instanceof Inet4Address ? IPv4 : IPv6;
  }

  public Class<? extends InetAddress> addressType() {
    return this == IPv4 ? Inet4Address.class : Inet6Address.class;
  }

  /** IANA's address family number, as DNS uses it. */
  public int addressNumber() {
    return this == IPv4 ? 1 : 2;
  }

  public InetAddress localhost() {
    return this == IPv4 ? NetUtil.LOCALHOST4 : NetUtil.LOCALHOST6;
  }

  public SocketProtocolFamily toSocketProtocolFamily() {
    return this == IPv4 ? SocketProtocolFamily.INET : SocketProtocolFamily.INET6;
  }
}
