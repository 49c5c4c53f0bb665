package io.eddy.channel.socket;

import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;

/** The kind of address that a socket has. */
public enum SocketProtocolFamily implements ProtocolFamily {
  INET,
  INET6,
  UNIX;

  public ProtocolFamily toJdkFamily() {
    return StandardProtocolFamily.valueOf(name());
  }

  /** Takes one of these, or one of the JDK's. */
  public static SocketProtocolFamily of(ProtocolFamily family) {
    return switch (family) {
      case SocketProtocolFamily own -> own;
      case StandardProtocolFamily standard -> valueOf(standard.name());
      default -> throw new IllegalArgumentException("Unknown protocol family: " + family);
    };
  }
}
