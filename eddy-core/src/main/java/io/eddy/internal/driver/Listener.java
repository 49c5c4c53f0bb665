package io.eddy.internal.driver;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Hears what happens on a {@link Link}. */
public interface Listener {
  /**
   * Hands over an accepted {@link Socket}, a buffer or a datagram, and says if more may be waiting.
   */
  void received(Object message, boolean more);

  /** Ends a batch of {@link #received}. */
  default void readComplete() {}

  /** The peer ended its output, or reading failed. Reading is now off. */
  void inputEnded(@Nullable IOException failure);

  /**
   * While only a hang-up was watched for, the connection was reset with bytes unread. Reading still
   * delivers them, and then the end. It is called once at most.
   */
  default void reset() {}

  /** There is room to send, a connect has finished, or the socket has failed. */
  default void writable() {}

  /** A submitted send is over, and its queue has been advanced. */
  default void sent(boolean full, @Nullable IOException failure) {}

  /** The driver has let go of the socket. */
  default void released() {}
}
