package io.eddy.channel.unix;

import io.eddy.channel.ChannelOption;

/**
 * Socket options beyond the usual ones. A driver that lacks one ignores it, with a warning.
 * Immutable.
 */
public class UnixChannelOption<T> extends ChannelOption<T> {
  /** Seconds of silence before the first keep-alive probe. */
  public static final ChannelOption<Integer> TCP_KEEPIDLE = valueOf("TCP_KEEPIDLE");

  /** Seconds between keep-alive probes. */
  public static final ChannelOption<Integer> TCP_KEEPINTVL = valueOf("TCP_KEEPINTVL");

  /** Unanswered probes before the connection fails. */
  public static final ChannelOption<Integer> TCP_KEEPCNT = valueOf("TCP_KEEPCNT");

  /** Milliseconds that sent bytes may go unacknowledged. Not on the selector. */
  public static final ChannelOption<Integer> TCP_USER_TIMEOUT = valueOf("TCP_USER_TIMEOUT");

  public static final ChannelOption<Boolean> TCP_QUICKACK = valueOf("TCP_QUICKACK");

  /** Not on the selector. */
  public static final ChannelOption<Boolean> TCP_CORK = valueOf("TCP_CORK");

  /** The most unsent bytes that the kernel takes. Not on the selector. */
  public static final ChannelOption<Long> TCP_NOTSENT_LOWAT = valueOf("TCP_NOTSENT_LOWAT");

  /**
   * Seconds that a listener waits for a connection's first bytes before it accepts. Not on the
   * selector.
   */
  public static final ChannelOption<Integer> TCP_DEFER_ACCEPT = valueOf("TCP_DEFER_ACCEPT");

  /** Allows a bind to an address that the host does not have yet. Not on the selector. */
  public static final ChannelOption<Boolean> IP_FREEBIND = valueOf("IP_FREEBIND");

  /** For a transparent proxy. It needs {@code CAP_NET_ADMIN}. Not on the selector. */
  public static final ChannelOption<Boolean> IP_TRANSPARENT = valueOf("IP_TRANSPARENT");

  /** Leaves the choice of a port from a bind to the connect. Not on the selector. */
  public static final ChannelOption<Boolean> IP_BIND_ADDRESS_NO_PORT =
      valueOf("IP_BIND_ADDRESS_NO_PORT");

  /** Whether a socket also hears the groups that others have joined. Not on the selector. */
  public static final ChannelOption<Boolean> IP_MULTICAST_ALL = valueOf("IP_MULTICAST_ALL");

  /**
   * Lets the kernel pass a run of datagrams from one sender to Eddy at once, which is cheaper.
   * Handlers still read them one by one. Not on the selector. Default: false.
   */
  public static final ChannelOption<Boolean> UDP_GRO = valueOf("UDP_GRO");

  /**
   * Makes no difference. Netty receives datagrams in batches only when it is set, whereas Eddy's
   * Linux drivers always do, whatever their size.
   */
  public static final ChannelOption<Integer> MAX_DATAGRAM_PAYLOAD_SIZE =
      valueOf("MAX_DATAGRAM_PAYLOAD_SIZE");

  protected UnixChannelOption(String name) {
    super(name);
  }
}
