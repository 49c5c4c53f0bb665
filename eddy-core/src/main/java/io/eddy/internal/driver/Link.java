package io.eddy.internal.driver;

import io.eddy.channel.FileRegion;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.List;

/** A socket's place on one driver. */
public interface Link {
  void listener(Listener listener);

  /**
   * Says what to receive, or accept. A bounded amount may still arrive after the demand has fallen.
   * Changes within a turn cost no system call.
   *
   * <p>With {@code HANG_UP}, a stream reports the end of its input once nothing is unread, and a
   * {@linkplain Listener#reset reset} behind unread bytes. Other sockets take it as {@code NONE}.
   */
  void reading(ReadDemand demand);

  /**
   * Whether programs expect to hear of a hang-up while they are not reading. Those written for
   * Netty's NIO transport never do.
   */
  default boolean hangUpsAreExpected() {
    return true;
  }

  /**
   * Gives the kernel flushed bytes now. Returns true if it had no room for all that was offered.
   */
  boolean send(SendQueue queue) throws IOException;

  /**
   * Sends from this position within the region. Returns the count, which is 0 if there is no room.
   */
  long send(FileRegion region, long position) throws IOException;

  /** Returns how many were sent, which is 0 if there is no room. Throws if the first cannot be. */
  int send(List<DatagramPacket> packets) throws IOException;

  /**
   * Sends with the driver's next submission, and reports that to {@link Listener#sent}. Returns
   * false if the driver makes no submissions. {@link #send(SendQueue)} may still be called in
   * between.
   */
  default boolean sendWithNextSubmission(SendQueue queue) {
    return false;
  }

  /** Asks for one call of {@link Listener#writable}. */
  void awaitRoom();

  /** Leaves the driver with the socket open. Ends with {@link Listener#released}. */
  void detach();

  /** Leaves the driver and closes the socket. Only {@link Listener#released} follows. */
  void close();
}
