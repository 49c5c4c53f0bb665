package io.eddy.sim;

import static java.time.Duration.ofNanos;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/**
 * Hosts, a network and a clock, all decided by a seed. The thread that opens a simulation runs it,
 * whenever it waits: here, or on any of Eddy's futures. No thread may call it but that one, and
 * those that were started inside the simulation.
 */
public final class Simulation implements AutoCloseable {
  private final long seed;
  final Engine engine;
  final FaultScript script;

  /** What {@link #sometimes} was given, and whether each has held. */
  final Map<String, Boolean> reached = new LinkedHashMap<>();

  private final RandomGenerator random;
  private final List<Chaos> chaos = new ArrayList<>();
  private int chaosCount;

  /**
   * Opens a simulation on the calling thread. Each thread can have one open. The first in a JVM
   * installs the agent that makes the JDK's threads, clocks and random numbers virtual, unless
   * {@code -Deddy.agent=false} is set.
   *
   * @throws IllegalStateException if the thread is running a simulation or an event loop already
   */
  public Simulation(long seed) {
    this(seed, new FaultScript(null), true);
  }

  /**
   * Opens a simulation whose {@link #chaos} causes these faults, instead of drawing its own.
   *
   * @param faults as a failure's report or {@link Search.Failure#script} gives them
   */
  public Simulation(long seed, String faults) {
    this(seed, new FaultScript(Strike.parseAll(faults)), true);
  }

  /**
   * Opens a simulation that leaves the JDK alone, and is faster for that. Only Eddy's own loops,
   * executors and timers are virtual in it.
   */
  public static Simulation withoutAgent(long seed) {
    return new Simulation(seed, new FaultScript(null), false);
  }

  Simulation(long seed, FaultScript script, boolean wantsAgent) {
    this.seed = seed;
    this.script = script;
    engine = new Engine(seed, getsAgent(wantsAgent));
    random = engine.random.split();
    Console.divertLogs();
  }

  static boolean getsAgent(boolean wantsAgent) {
    return wantsAgent && !"false".equals(System.getProperty("eddy.agent"));
  }

  static long nanos(Duration duration) {
    if (duration.isNegative()) throw new IllegalArgumentException(duration + " is negative");
    return NANOSECONDS.convert(duration);
  }

  /** The number that decides every choice of this run. */
  public long seed() {
    return seed;
  }

  /** For the test's own choices. */
  public RandomGenerator random() {
    return random;
  }

  /** The virtual time since the start. */
  public Duration now() {
    return ofNanos(engine.now());
  }

  /** The host that this name resolves to, made on first use. */
  public Host host(String name) {
    engine.checkUsable();
    return engine.network.host(name);
  }

  /**
   * Sets the conditions between hosts where no fault says otherwise. Default: {@link
   * Conditions#LAN}, or under {@link #chaos} a network that the seed draws.
   */
  public void conditions(Conditions conditions) {
    engine.checkUsable();
    engine.network.usual(requireNonNull(conditions, "conditions"));
  }

  /** Causes the faults that a test scripts by itself. */
  public Faults faults() {
    return engine.faults;
  }

  /** Starts drawing faults from the seed. The result's methods narrow what it draws. */
  public Chaos chaos() {
    engine.checkUsable();
    chaos.add(new Chaos(engine, script, chaosCount++));
    return chaos.getLast();
  }

  /** Stops the chaos and ends every fault, which restarts the hosts that are down. */
  public void heal() {
    engine.checkUsable();
    chaos.forEach(Chaos::stop);
    chaos.clear();
    engine.faults.endAll();
  }

  /** Runs an action later, on no host. What it throws fails the run. */
  public void after(Duration delay, Runnable action) {
    engine.checkUsable();
    engine.agenda.after(nanos(delay), action);
  }

  /** Fails the run unless the condition holds after every turn of every loop and executor. */
  public void always(String what, BooleanSupplier condition) {
    engine.checkUsable();
    engine.invariants.add(() -> {
      if (!condition.getAsBoolean())
        throw new SimulationFailure(
            "At " + Trace.clock(engine.now()) + " it is not true that " + what, null);
    });
  }

  /**
   * Demands that the condition holds in at least one seed of a {@link Search} or of a {@code
   * Simulate} test, which reports in how many it did. It is checked now, and after every turn until
   * it holds.
   */
  public void sometimes(String what, BooleanSupplier condition) {
    sometimes(what, condition.getAsBoolean());
    engine.invariants.add(() -> {
      if (!reached.getOrDefault(what, false) && condition.getAsBoolean()) reached.put(what, true);
    });
  }

  /** The same, for a condition that is checked only at this point of the test or the program. */
  public void sometimes(String what, boolean holds) {
    engine.checkUsable();
    reached.merge(requireNonNull(what, "what"), holds, Boolean::logicalOr);
  }

  /**
   * Lets handlers, tasks and timers throw this type of exception, by itself or as a cause. By
   * default one that looks like a bug fails the run.
   */
  public void allow(Class<? extends Throwable> type) {
    allow(type::isInstance);
  }

  /** Lets handlers, tasks and timers throw whatever the predicate accepts, or its wrappers. */
  public void allow(Predicate<? super Throwable> exceptions) {
    engine.checkUsable();
    engine.strictness.allow(requireNonNull(exceptions, "exceptions"));
  }

  /** Lets the program drop buffers without releasing them. By default that fails the run. */
  public void allowLeaks() {
    engine.checkUsable();
    engine.leaks.allow();
  }

  /** The last 1,000 lines that the run has logged, each with its virtual time and its host. */
  public List<String> log() {
    engine.checkThread();
    return engine.log.lines();
  }

  /** Fails the run if a handler's wait would make it over a hundredth longer. */
  public void runFor(Duration duration) {
    engine.await(duration + " has passed", () -> false, nanos(duration));
  }

  /** Fails the run if nothing is left that could make the condition true. */
  public void runUntil(String what, BooleanSupplier condition) {
    engine.runUntil(what, condition, Agenda.NEVER);
  }

  /** Demands progress: fails the run unless the condition comes true in time. */
  public void runUntil(String what, Duration limit, BooleanSupplier condition) {
    engine.checkUsable();
    long deadline = engine.agenda.timeAfter(nanos(limit));
    // A handler's wait can outlast this one, so the condition is also sampled at the deadline.
    var sample =
        new Event() {
          boolean wanted = true;
          boolean held;

          @Override
          void fire() {
            held = wanted && condition.getAsBoolean();
          }
        };
    engine.agenda.schedule(sample, deadline);
    boolean held;
    try {
      held = engine.runUntil(what, () -> sample.held || condition.getAsBoolean(), nanos(limit));
    } finally {
      sample.wanted = false;
    }
    if (!(engine.now() > deadline ? sample.held : held))
      throw engine.stuck("Waited " + Trace.clock(nanos(limit)) + " in vain until " + what);
  }

  /**
   * Periodic timers can keep a hopeless wait busy for ever. So one with no timeout fails after this
   * much virtual time, or a million events if that is later. Default: ten minutes.
   */
  public void patience(Duration limit) {
    engine.patience = nanos(limit);
  }

  /**
   * With the agent, fails the run if some code spins, computes or really blocks for this much real
   * time while nothing else can run. It does not apply under a debugger. Default: one minute.
   */
  public void realPatience(Duration limit) {
    engine.checkUsable();
    long nanos = nanos(limit);
    if (engine.scheduler != null) engine.scheduler.watchdog.limit = nanos;
  }

  /**
   * Runs code as if no simulation were open: with the real clock, threads and network. No virtual
   * time passes. Only the thread that opened the simulation may call it.
   */
  public <T> T outside(Callable<T> code) throws Exception {
    return engine.outside(code);
  }

  /** A hash of every turn, packet, payload, fault and note so far, and of their times. */
  public long fingerprint() {
    return engine.trace.fingerprint;
  }

  /** Writes the run so far as a page that needs no other file, headed by the two texts. */
  public void writeTimeline(Path file, String title, String detail) throws IOException {
    Timeline.write(engine, title, detail, file);
  }

  /**
   * Drops every host where it stands, and frees the thread. Throws if a buffer has leaked, or if
   * the run has failed since the last wait.
   */
  @Override
  public void close() {
    engine.checkThread();
    try {
      if (!engine.isClosed()) engine.leaks.check();
    } finally {
      engine.close();
    }
  }
}
