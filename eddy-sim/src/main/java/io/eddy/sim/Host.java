package io.eddy.sim;

import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.internal.loop.Budget;
import io.eddy.util.HashedWheelTimer;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Log;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.FileSystem;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A simulated machine. What it hands out lasts until it next goes down. Only the simulation's
 * thread may call it.
 */
public final class Host {
  /** Starts what a host runs, and returns. */
  @FunctionalInterface
  public interface Program {
    /**
     * Runs as the host's code, on the simulation's thread. What it throws fails the run, unless a
     * fault can have caused it at a restart. The host then starts again a second later.
     */
    void start(Host host) throws Exception;
  }

  private static final Log LOG = new Log(Simulation.class);

  final int number;

  /** The ways to other hosts, made as they are needed. */
  final Map<Host, Route> routes = new HashMap<>();

  /** For each fault in force, the share of attempts that it fails. */
  final List<Double> acceptFailures = new ArrayList<>();

  final List<Double> connectFailures = new ArrayList<>();

  final List<Double> lookupFailures = new ArrayList<>();

  /** What the faults in force add to each lookup of a name. */
  long lookupNanos;

  final HostClock timeOfDay;

  /** Counted here, since the kernel also holds sockets that earlier lives left closing. */
  int powerLosses;

  private final Engine engine;
  private final String name;
  private final InetAddress address;
  private final RandomGenerator random;
  private final List<Program> programs = new ArrayList<>();
  private @Nullable HostDisk disk;
  private long writeBudget = 64 << 20;
  private Life life;
  private int outages;

  Host(Engine engine, String name, int number, InetAddress address) {
    this.engine = engine;
    this.name = name;
    this.number = number;
    this.address = address;
    random = engine.random.split();
    timeOfDay = new HostClock(engine.agenda);
    life = new Life(engine, this);
  }

  /** The name that resolves to this host. */
  public String name() {
    return name;
  }

  /** This host's address, which is in 10.0.0.0/8. */
  public InetAddress address() {
    return address;
  }

  /** This host's address with a port. Connecting to it needs no lookup. */
  public InetSocketAddress address(int port) {
    return new InetSocketAddress(address, port);
  }

  /** Runs the program now, if the host is up, and again at each restart. */
  public Host start(Program program) {
    engine.checkUsable();
    programs.add(program);
    if (isUp()) engine.runAs(life, program);
    return this;
  }

  /**
   * Runs a class's {@code main} method on a new thread of this host, now and at each restart. Each
   * start loads the program and its libraries afresh, so it has its own static fields, as a process
   * does. It needs the agent. What {@code main} throws fails the run, unless a fault can have
   * caused it. The host then starts again a second later, if only daemon threads are left.
   */
  public Host startMain(Class<?> mainClass, String... args) {
    return start(new MainMethod(mainClass, List.of(args)));
  }

  /** A new group of one loop. */
  public MultiThreadIoEventLoopGroup group() {
    return group(1);
  }

  /** A new group of this many loops. Throws if the host is down. */
  public MultiThreadIoEventLoopGroup group(int loops) {
    return living().group(loops);
  }

  /** Stands in for a {@code DefaultEventExecutorGroup}, or any other pool of threads. */
  public EventExecutorGroup executors(int count) {
    return living().executors(count);
  }

  /** What {@code GlobalEventExecutor.INSTANCE} stands for in this host's code. */
  public EventExecutor globalExecutor() {
    return living().globalExecutor();
  }

  /** A new timer that follows virtual time. */
  public HashedWheelTimer timer() {
    return new HashedWheelTimer(executors(1).next());
  }

  /** Seeded, and the same as {@code random()} of this host's loops. */
  public RandomGenerator random() {
    return random;
  }

  /**
   * This host's time of day, in UTC. It starts at 2030-01-01T00:00:00Z and follows virtual time,
   * except while {@link Faults#jumpClock} or {@link Faults#skewClock} is in force. It outlasts a
   * restart.
   */
  public Clock clock() {
    return timeOfDay.withZone(ZoneOffset.UTC);
  }

  /**
   * This host's files, which outlast a restart. A {@linkplain Faults#crash crash} loses or tears
   * what has not been forced. A force takes 0.1 to 1 ms of virtual time when this host's code calls
   * it, and the host may go down meanwhile. The test may use the disk too, even while the host is
   * down.
   */
  public FileSystem disk() {
    return hostDisk().files;
  }

  /** Sets how many bytes the files of {@link #disk} may hold together. Default: 256 MiB. */
  public Host diskCapacity(long bytes) {
    hostDisk().files.capacity(Checks.notNegative(bytes, "diskCapacity"));
    return this;
  }

  HostDisk hostDisk() {
    engine.checkThread();
    if (disk == null) disk = new HostDisk(engine, this);
    engine.network.hasDisks = true;
    return disk;
  }

  boolean hasDisk() {
    return disk != null;
  }

  /** Sets the memory that queued writes may hold, before any group is made. Default: 64 MiB. */
  public Host writeBudget(long bytes) {
    if (life.budget() != null)
      throw new IllegalStateException("Set the write budget of " + name + " before making a group");
    writeBudget = Checks.positive(bytes, "writeBudget");
    return this;
  }

  /** The memory that queued writes may hold, in bytes. */
  public long writeBudget() {
    return writeBudget;
  }

  /** What is charged to the write budget. A loop that is busy may be up to 256 KiB behind. */
  public long queuedBytes() {
    Budget budget = life.budget();
    return budget == null ? 0 : budget.used();
  }

  /** Whether the host is running, or paused, and so neither crashed nor killed. */
  public boolean isUp() {
    return !life.isOver();
  }

  /** Puts a line on this host's lane of the timeline. Chaos aims some faults at such moments. */
  public void note(String text) {
    engine.checkThread();
    engine.trace.note(this, text);
    engine.moments.reached(Moments.Moment.NOTE, this);
  }

  /** A caller's set may have another order in another JVM. */
  static List<Host> inOrder(Collection<Host> hosts) {
    List<Host> sorted = new ArrayList<>(hosts);
    sorted.sort(Comparator.comparingInt(host -> host.number));
    return sorted;
  }

  Life life() {
    return life;
  }

  private Life living() {
    engine.checkUsable();
    if (!isUp()) throw new IllegalStateException(name + " is down");
    return life;
  }

  void goDown(boolean losingPower) {
    if (engine.isRunning(life))
      throw new IllegalStateException(
          name + " cannot be stopped in the middle of its own code. Use Simulation.after().");
    outages++;
    life.end(losingPower);
    if (disk != null) disk.files.endProcess();
    engine.leaks.hostWentDown();
  }

  void comeUp() {
    if (--outages > 0) return;
    Life fresh = new Life(engine, this);
    life = fresh;
    engine.runAs(
        fresh,
        _ -> {
          try {
            for (Program program : List.copyOf(programs)) program.start(this);
          } catch (Exception thrown) {
            if (fresh.isOver() || !fresh.excuses(thrown)) throw thrown;
            LOG.warn("The program could not start", thrown);
            fresh.exit();
          }
        });
  }

  @Override
  public String toString() {
    return name;
  }
}
