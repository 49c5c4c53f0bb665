package io.eddy.internal.flow;

import io.eddy.internal.loop.ChannelLoop;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.Queue;

/**
 * What carries a channel's messages. The channel's loop calls it. It reports back through the
 * protected methods of {@link FlowChannel}, but never from inside {@link #send} or {@link
 * #reading}.
 */
public interface Conduit {
  void attach(ChannelLoop loop) throws IOException;

  /** Leaves the loop without closing, and then reports {@code released}. */
  void detach();

  /** Returns false if closing finishes later. The conduit then reports {@code released}. */
  boolean close(boolean reset);

  // Output

  /** Returns the message in the form that its outbox takes, or throws if it cannot be sent. */
  Object accept(Object message) throws IOException;

  default Outbox newOutbox(Backlog backlog, byte sizeHint) {
    return new MessageOutbox(backlog);
  }

  /** Sends flushed messages. Returns true if it is full, and will report {@code writable}. */
  boolean send(Outbox outbox) throws IOException;

  /** Returns true if it will send them with others, in this turn, and report {@code sent}. */
  default boolean sendInBatch(Outbox outbox) {
    return false;
  }

  /** Whether the failure of a send means only that the peer has gone. */
  default boolean isDisconnect(IOException failure, Outbox outbox) {
    return true;
  }

  /** Whether that peer went without ending its output, so that what it sent may be incomplete. */
  default boolean cutsInputShort(IOException sendFailure) {
    return false;
  }

  /** Whether messages are joined into one stream, so that bytes may be put in front of one. */
  default boolean carriesBytes() {
    return false;
  }

  default void endOutput() throws IOException {}

  // Input

  /** Called after every message, usually with no change. A little more may still arrive. */
  void reading(ReadDemand demand);

  /** Whether programs count on hearing of a hang-up while they are not reading. */
  default boolean hangUpsAreExpected() {
    return true;
  }

  /** Whether each message must pass through {@link #nextInput}. */
  default boolean convertsInput() {
    return false;
  }

  /** The memory that a message keeps while it waits. */
  default long inputBytes(Object message) {
    return Charge.lengthOf(message);
  }

  /** Takes the next message to deliver from those that have arrived. */
  default Object nextInput(Queue<Object> arrived) {
    return arrived.remove();
  }

  default void discard(Object input) {
    ReferenceCountUtil.safeRelease(input);
  }
}
