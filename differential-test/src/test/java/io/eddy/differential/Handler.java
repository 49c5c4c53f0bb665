package io.eddy.differential;

import java.util.List;
import java.util.stream.Stream;

/** A handler that notes each call and passes it on. An offloaded one has an executor of its own. */
public record Handler(String name, Kind kind, boolean offloaded, List<Reaction> reactions) {
  public enum Kind {
    INBOUND,
    OUTBOUND,
    DUPLEX,
    /** A duplex handler that passes writes on from a task. */
    DEFERRING,
    /** Its {@code initChannel} counts as {@link Hook#ADDED}. */
    INITIALIZER
  }

  /** A method of a handler. */
  public enum Hook {
    ADDED,
    REMOVED,
    REGISTERED,
    ACTIVE,
    MESSAGE,
    READ_COMPLETE,
    EVENT,
    WRITABILITY,
    EXCEPTION,
    INACTIVE,
    UNREGISTERED,
    CONNECT,
    READ,
    WRITE,
    FLUSH,
    CLOSE;

    public boolean isOutbound() {
      return compareTo(CONNECT) >= 0;
    }
  }

  public enum Moment {
    BEFORE,
    AFTER
  }

  /** Acts before or after the call is passed on. It acts only once, so that every program ends. */
  public record Reaction(Moment moment, Hook hook, Action action) {
    Stream<Reaction> smaller() {
      return action.smaller().map(less -> new Reaction(moment, hook, less));
    }

    @Override
    public String toString() {
      return moment + " " + hook + ": " + action;
    }
  }

  Stream<Handler> smaller() {
    return Stream.concat(
        offloaded ? Stream.of(new Handler(name, kind, false, reactions)) : Stream.empty(),
        Shrinking.of(reactions, Reaction::smaller)
            .map(less -> new Handler(name, kind, offloaded, less)));
  }

  @Override
  public String toString() {
    return name + " " + kind + (offloaded ? " offloaded " : " ") + reactions;
  }
}
