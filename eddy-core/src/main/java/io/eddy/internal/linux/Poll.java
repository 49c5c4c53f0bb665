package io.eddy.internal.linux;

/** The events of a socket, which poll and epoll number alike. */
public final class Poll {
  public static final int IN = 1;
  public static final int OUT = 4;
  public static final int ERR = 8;

  /** Both directions have ended. */
  public static final int HUP = 0x10;

  /** The input has ended, perhaps behind unread bytes. */
  public static final int RDHUP = 0x2000;

  public static final int ANY_END = ERR | HUP | RDHUP;

  private Poll() {}
}
