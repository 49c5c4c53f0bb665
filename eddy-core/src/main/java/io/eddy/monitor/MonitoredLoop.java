package io.eddy.monitor;

import java.util.List;

/** A running loop. Any thread may call it. */
public interface MonitoredLoop {
  /** Its thread's name, with a number added if another running loop has the same. */
  String name();

  /** Reads a few fields of each of the loop's channels, without stopping the loop. */
  LoopStats stats();

  /** The loop's channels that have writes queued. */
  List<ChannelStats> queues();
}
