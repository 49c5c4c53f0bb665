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

  protected UnixChannelOption(String name) {
    super(name);
  }
}
