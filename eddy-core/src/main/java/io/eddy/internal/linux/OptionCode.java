package io.eddy.internal.linux;

import io.eddy.internal.driver.SocketSetting;
import org.jspecify.annotations.Nullable;

/** How {@code setsockopt} names an option. */
record OptionCode(int level, int number) {
  static final int SOL_IP = 0;
  static final int SOL_SOCKET = 1;
  static final int SOL_TCP = 6;
  static final int SOL_UDP = 17;
  static final int SOL_IPV6 = 41;

  static final OptionCode ERROR = new OptionCode(SOL_SOCKET, 4);
  static final OptionCode PEER_NAME = new OptionCode(SOL_SOCKET, 28);
  static final OptionCode TCP_INFO = new OptionCode(SOL_TCP, 11);
  static final OptionCode IPV6_ONLY = new OptionCode(SOL_IPV6, 26);
  static final OptionCode UDP_SEGMENT = new OptionCode(SOL_UDP, 103);

  static OptionCode of(SocketSetting setting) {
    return switch (setting) {
      case SO_REUSEADDR -> new OptionCode(SOL_SOCKET, 2);
      case SO_BROADCAST -> new OptionCode(SOL_SOCKET, 6);
      case SO_SNDBUF -> new OptionCode(SOL_SOCKET, 7);
      case SO_RCVBUF -> new OptionCode(SOL_SOCKET, 8);
      case SO_KEEPALIVE -> new OptionCode(SOL_SOCKET, 9);
      case SO_LINGER -> new OptionCode(SOL_SOCKET, 13);
      case SO_REUSEPORT -> new OptionCode(SOL_SOCKET, 15);
      case TCP_NODELAY -> new OptionCode(SOL_TCP, 1);
      case TCP_CORK -> new OptionCode(SOL_TCP, 3);
      case TCP_KEEPIDLE -> new OptionCode(SOL_TCP, 4);
      case TCP_KEEPINTVL -> new OptionCode(SOL_TCP, 5);
      case TCP_KEEPCNT -> new OptionCode(SOL_TCP, 6);
      case TCP_QUICKACK -> new OptionCode(SOL_TCP, 12);
      case TCP_USER_TIMEOUT -> new OptionCode(SOL_TCP, 18);
      case TCP_NOTSENT_LOWAT -> new OptionCode(SOL_TCP, 25);
      case TCP_FASTOPEN -> new OptionCode(SOL_TCP, 23);
      case TCP_DEFER_ACCEPT -> new OptionCode(SOL_TCP, 9);
      case UDP_GRO -> new OptionCode(SOL_UDP, 104);
      case IP_TRANSPARENT -> new OptionCode(SOL_IP, 19);
      case IP_MULTICAST_ALL -> new OptionCode(SOL_IP, 49);
      case IP_FREEBIND -> new OptionCode(SOL_IP, 15);
      case IP_BIND_ADDRESS_NO_PORT -> new OptionCode(SOL_IP, 24);
      case IP_TOS -> new OptionCode(SOL_IP, 1);
      case IP_MULTICAST_IF -> new OptionCode(SOL_IP, 32);
      case IP_MULTICAST_TTL -> new OptionCode(SOL_IP, 33);
      case IP_MULTICAST_LOOP_DISABLED -> new OptionCode(SOL_IP, 34);
    };
  }

  /** The option that does the same for IPv6, if that has one of its own. */
  static @Nullable OptionCode ofIpv6(SocketSetting setting) {
    return switch (setting) {
      case IP_MULTICAST_TTL -> new OptionCode(SOL_IPV6, 18);
      case IP_MULTICAST_LOOP_DISABLED -> new OptionCode(SOL_IPV6, 19);
      case IP_MULTICAST_ALL -> new OptionCode(SOL_IPV6, 29);
      case IP_TOS -> new OptionCode(SOL_IPV6, 67);
      default -> null;
    };
  }
}
