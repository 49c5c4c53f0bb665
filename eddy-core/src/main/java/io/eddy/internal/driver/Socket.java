package io.eddy.internal.driver;

import java.io.IOException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A non-blocking socket. Any thread may use its options; the rest is for its current loop. */
public interface Socket {
  enum Kind {
    TCP,
    TCP_LISTENER,
    UNIX,
    UNIX_LISTENER,
    /** For both IP versions, like the TCP kinds. The socket is a {@link PacketSocket}. */
    UDP,
    UDP_IPV4;

    public boolean listens() {
      return this == TCP_LISTENER || this == UNIX_LISTENER;
    }

    public boolean isUnix() {
      return this == UNIX || this == UNIX_LISTENER;
    }

    public boolean isUdp() {
      return this == UDP || this == UDP_IPV4;
    }
  }

  void bind(SocketAddress local) throws IOException;

  /**
   * Lets a listener that is not yet bound suit itself to its address. Returns true if it has, which
   * resets its options.
   */
  default boolean reopenFor(SocketAddress local) throws IOException {
    return false;
  }

  void listen(SocketAddress local, int backlog) throws IOException;

  /** Whether listeners that share this one's port, by SO_REUSEPORT, each get some connections. */
  default boolean spreadsConnections() {
    return false;
  }

  /** Returns true if connected at once. Otherwise await room, then call {@link #finishConnect}. */
  boolean connect(SocketAddress remote) throws IOException;

  /**
   * Starts a connect whose SYN may carry these bytes, and returns how many the kernel has taken.
   * Await room, then call {@link #finishConnect}. Returns -1, having done nothing, if TCP Fast Open
   * is not to be had.
   */
  default int connectFastOpen(SocketAddress remote, byte[] first) throws IOException {
    return -1;
  }

  void finishConnect() throws IOException;

  @Nullable SocketAddress localAddress();

  @Nullable SocketAddress remoteAddress();

  /** Whether {@link #remoteAddress} answers on any thread, and even after a close. */
  default boolean remembersPeer() {
    return false;
  }

  boolean supports(SocketSetting setting);

  int get(SocketSetting setting) throws IOException;

  void set(SocketSetting setting, int value) throws IOException;

  void shutdownOutput() throws IOException;

  /**
   * The bytes that the kernel holds and the peer has not acknowledged, or -1 if that is unknown.
   * The end of output does not count, and a broken connection holds none.
   */
  default long unsentBytes() {
    return -1;
  }

  /** For a socket that has no link. */
  void close();
}
