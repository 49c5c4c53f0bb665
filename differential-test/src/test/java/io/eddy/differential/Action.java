package io.eddy.differential;

import java.util.List;
import java.util.stream.Stream;

/** One thing that a program does. In a callback it goes through that handler's context. */
public sealed interface Action {
  /** The same action with one part left out. */
  default Stream<Action> smaller() {
    return Stream.empty();
  }

  enum Call implements Action {
    FLUSH,
    READ,
    AUTO_READ_ON,
    AUTO_READ_OFF,
    CLOSE,
    DISCONNECT,
    SHUTDOWN_OUTPUT,
    FIRE_READ,
    FIRE_EVENT,
    FIRE_EXCEPTION,
    FIRE_REGISTERED,
    REMOVE_SELF,
    THROW
  }

  /** What the other end does. For an embedded channel, that is the test which drives it. */
  enum Peer implements Action {
    SEND,
    STALL,
    RESUME,
    HALF_CLOSE,
    HANG_UP,
    RESET
  }

  /** The methods that only an embedded channel has. */
  enum Drive implements Action {
    WRITE_INBOUND,
    WRITE_ONE_INBOUND,
    FLUSH_INBOUND,
    WRITE_OUTBOUND,
    WRITE_ONE_OUTBOUND,
    FLUSH_OUTBOUND,
    RUN_TASKS,
    CHECK_EXCEPTION,
    FINISH
  }

  enum Payload {
    HEAP,
    DIRECT,
    COMPOSITE,
    /** A wrapped array, which is refilled once the write has reached the channel. */
    REUSED_ARRAY,
    EMPTY,
    /** Past the high water mark, and more than the kernel holds for a peer that does not read. */
    LARGE,
    /** Not a buffer, so a socket refuses it. */
    TEXT
  }

  enum Promise {
    NEW,
    VOID,
    CANCELLED,
    CANCELLED_AFTERWARDS
  }

  /** The id decides the content. A listener of the write performs {@code then}. */
  record Write(int id, Payload payload, Promise promise, boolean flush, List<Action> then)
      implements Action {
    @Override
    public Stream<Action> smaller() {
      Stream<Action> plain =
          Stream.<Action>of(
                  new Write(id, Payload.HEAP, promise, flush, then),
                  new Write(id, payload, Promise.NEW, flush, then))
              .filter(other -> !other.equals(this));
      return Stream.concat(
          plain,
          Shrinking.of(then, Action::smaller)
              .map(less -> new Write(id, payload, promise, flush, less)));
    }
  }

  enum Position {
    FIRST,
    LAST,
    BEFORE,
    AFTER,
    INSTEAD_OF
  }

  /** The first and last positions ignore {@code base}. */
  record Add(Position position, String base, Handler handler) implements Action {
    @Override
    public Stream<Action> smaller() {
      return handler.smaller().map(less -> new Add(position, base, less));
    }
  }

  record Remove(String name) implements Action {}

  /** Acts through a handler's context, even if that has been removed. */
  record Through(String name, Action action) implements Action {
    @Override
    public Stream<Action> smaller() {
      return Stream.concat(
          Stream.of(action), action.smaller().map(less -> new Through(name, less)));
    }
  }

  /** Acts in a task, or in a timer that is due at once. */
  record Later(boolean timer, Action action) implements Action {
    @Override
    public Stream<Action> smaller() {
      return Stream.concat(Stream.of(action), action.smaller().map(less -> new Later(timer, less)));
    }
  }
}
