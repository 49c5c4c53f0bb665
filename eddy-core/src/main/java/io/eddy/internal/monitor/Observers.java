package io.eddy.internal.monitor;

import io.eddy.monitor.ChannelStats;
import io.eddy.monitor.Incident;
import io.eddy.monitor.MonitoredLoop;
import io.eddy.monitor.Observer;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.Simulator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** The running loops, and who wants to hear about them. Any thread may call it. */
public final class Observers {
  private static final Log LOG = new Log(Observers.class);

  // Replaced under the class's lock, so that each observer hears of each loop exactly once.
  private static volatile List<MonitoredLoop> loops = List.of();
  private static volatile List<Observer> observers = List.of();

  private Observers() {}

  public static List<MonitoredLoop> loops() {
    return loops;
  }

  public static List<ChannelStats> longestQueues(int most) {
    return loops.stream()
        .flatMap(loop -> loop.queues().stream())
        .sorted(Comparator.comparingLong(ChannelStats::queuedBytes).reversed())
        .limit(most)
        .toList();
  }

  public static synchronized void add(Observer observer) {
    observers = changed(observers, observer, true);
    for (MonitoredLoop loop : loops) tell(observer, each -> each.loopStarted(loop));
  }

  public static synchronized void remove(Observer observer) {
    observers = changed(observers, observer, false);
  }

  public static synchronized void started(MonitoredLoop loop) {
    loops = changed(loops, loop, true);
    for (Observer observer : observers) tell(observer, each -> each.loopStarted(loop));
  }

  public static synchronized void ended(MonitoredLoop loop) {
    loops = changed(loops, loop, false);
    for (Observer observer : observers) tell(observer, each -> each.loopEnded(loop));
  }

  /** Whether an incident is worth describing. A simulation's are not the process's. */
  public static boolean areListening() {
    return (!observers.isEmpty() || Flight.hasStarted()) && Simulator.current() == null;
  }

  public static void report(Incident incident) {
    if (!areListening()) return;
    if (Flight.hasStarted()) FlightEvents.commit(incident);
    for (Observer observer : observers) tell(observer, each -> each.happened(incident));
  }

  private static void tell(Observer observer, Consumer<Observer> call) {
    try {
      call.accept(observer);
    } catch (Throwable failure) {
      LOG.warn("The observer " + observer.getClass().getName() + " threw", failure);
    }
  }

  private static <T> List<T> changed(List<T> list, T item, boolean add) {
    List<T> copy = new ArrayList<>(list);
    if (add) copy.add(item);
    else copy.remove(item);
    return List.copyOf(copy);
  }
}
