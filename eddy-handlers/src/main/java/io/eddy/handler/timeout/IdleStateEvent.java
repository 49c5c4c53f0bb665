package io.eddy.handler.timeout;

import static java.util.Objects.requireNonNull;

/** The user event of an {@link IdleStateHandler}. Immutable. */
public class IdleStateEvent {
  public static final IdleStateEvent FIRST_READER_IDLE_STATE_EVENT =
      new IdleStateEvent(IdleState.READER_IDLE, true);
  public static final IdleStateEvent READER_IDLE_STATE_EVENT =
      new IdleStateEvent(IdleState.READER_IDLE, false);
  public static final IdleStateEvent FIRST_WRITER_IDLE_STATE_EVENT =
      new IdleStateEvent(IdleState.WRITER_IDLE, true);
  public static final IdleStateEvent WRITER_IDLE_STATE_EVENT =
      new IdleStateEvent(IdleState.WRITER_IDLE, false);
  public static final IdleStateEvent FIRST_ALL_IDLE_STATE_EVENT =
      new IdleStateEvent(IdleState.ALL_IDLE, true);
  public static final IdleStateEvent ALL_IDLE_STATE_EVENT =
      new IdleStateEvent(IdleState.ALL_IDLE, false);

  private final IdleState state;
  private final boolean first;

  protected IdleStateEvent(IdleState state, boolean first) {
    this.state = requireNonNull(state, "state");
    this.first = first;
  }

  public IdleState state() {
    return state;
  }

  /** Whether this is the first event of its kind since the channel was last busy. */
  public boolean isFirst() {
    return first;
  }

  @Override
  public String toString() {
    return "IdleStateEvent(" + state + (first ? ", first)" : ")");
  }
}
