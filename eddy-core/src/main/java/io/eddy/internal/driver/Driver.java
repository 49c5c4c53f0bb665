package io.eddy.internal.driver;

import java.io.IOException;

/** One loop's source of I/O. Only that loop calls it, except where a method says otherwise. */
public interface Driver {
  /** The first call on the loop's thread. Another thread made the driver. */
  default void enter() throws IOException {}

  Socket open(Socket.Kind kind) throws IOException;

  /** Throws if the socket came from a driver that this one cannot take sockets from. */
  Link attach(Socket socket, Listener listener) throws IOException;

  /**
   * Collects events, and returns how many await delivery. With none it waits, for at most this
   * long; {@code Long.MAX_VALUE} means no limit.
   */
  int await(long timeoutNanos) throws IOException;

  /**
   * About how long the last {@link #await} spent on I/O rather than on waiting; {@code
   * Long.MAX_VALUE} means all of its time.
   */
  default long workNanos() {
    return 0;
  }

  /** Tells the listeners about the collected events. If one throws, the next call goes on. */
  void deliver();

  /** Ends the current or the next wait. Any thread may call it, even after {@link #close}. */
  void wakeup();

  /** Any thread may call it. */
  String name();

  /** How often the driver has had to replace its selector. Any thread may call it. */
  default int rebuilds() {
    return 0;
  }

  /** Whether every link has been released. */
  boolean isEmpty();

  /** Comes just before {@link #close}, if {@link #enter} was called. */
  default void leave() {}

  void close();

  /** The JDK shows nobody its descriptors, and takes none in. */
  static IllegalStateException foreignSocket() {
    return new IllegalStateException(
        "A socket cannot move between the selector and epoll or io_uring. Put both groups on the same transport.");
  }
}
