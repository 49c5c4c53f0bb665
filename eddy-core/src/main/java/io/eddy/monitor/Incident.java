package io.eddy.monitor;

import java.time.Duration;
import java.util.List;

/**
 * Something that an operator may want to know of. Channels are given as their {@code toString()}
 * and handlers as their class's name. An incident holds none of the bytes that were sent.
 * Immutable.
 */
public sealed interface Incident {
  /** Stands for a channel or a handler that could not be identified. */
  String UNKNOWN = "unknown";

  /**
   * A loop has been inside one callback for this long, and still is.
   *
   * @param handler the handler or, for a task or a listener, the class that it is written in
   */
  record LoopBlocked(
      String loop, String channel, String handler, Duration duration, List<StackTraceElement> stack)
      implements Incident {}

  /** A {@link LoopBlocked} is over. Its whole duration is known to about a tenth of a second. */
  record LoopUnblocked(String loop, String channel, String handler, Duration duration)
      implements Incident {}

  /** A channel's peer has stopped reading. */
  record PeerStalled(String loop, String channel, long queuedBytes) implements Incident {}

  /** Eddy has stopped reading from a channel until a queue drains. */
  record ReadPaused(String loop, String channel, Pile cause) implements Incident {
    /** The queue that has piled up. */
    public enum Pile {
      /** The channel's own writes. */
      OWN_WRITES,
      /** The writes of the channel that it relays to. */
      RELAYED_WRITES,
      /** The messages that wait for a handler on another executor. */
      HANDLER_BACKLOG
    }
  }

  /** Eddy has closed a channel because of the memory that it held. */
  record Evicted(String loop, String channel, Cause cause, long queuedBytes) implements Incident {
    /** What the channel's peer was doing. */
    public enum Cause {
      /** It had stopped reading. */
      STALLED_PEER,
      /** It read more slowly than the channel was written to, or nothing was flushed. */
      SLOW_PEER
    }
  }

  /**
   * The collector has found buffers that were dropped without a release.
   *
   * @param handler the last handler that read them or, failing that, the class that allocated them
   */
  record Leaked(String handler, int buffers, long bytes) implements Incident {}
}
