package io.eddy.monitor;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.monitor.Observers;
import io.eddy.util.internal.Checks;
import java.util.List;

/**
 * Looks inside every running loop of the process. Any thread may call it, and no loop waits for it.
 * Simulated and embedded loops are not included.
 *
 * {@snippet :
 * Monitor.addObserver(new Observer() {
 *   public void happened(Incident incident) {
 *     if (incident instanceof Incident.LoopBlocked blocked) System.err.println(blocked.handler());
 *   }
 * });
 * }
 */
public final class Monitor {
  private Monitor() {}

  /** The loops whose threads are running, oldest first. */
  public static List<MonitoredLoop> loops() {
    return Observers.loops();
  }

  /** A snapshot of the pool of direct memory that all buffers share. */
  public static MemoryStats memory() {
    return BlockPool.stats();
  }

  /** Up to this many channels that have writes queued, the longest queue first. */
  public static List<ChannelStats> longestQueues(int most) {
    return Observers.longestQueues(Checks.notNegative(most, "most"));
  }

  /** Tells the observer of the loops that are running, and from then on of all that happens. */
  public static void addObserver(Observer observer) {
    Observers.add(requireNonNull(observer, "observer"));
  }

  public static void removeObserver(Observer observer) {
    Observers.remove(observer);
  }
}
