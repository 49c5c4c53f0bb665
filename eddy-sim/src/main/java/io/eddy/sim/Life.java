package io.eddy.sim;

import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.LoopSettings;
import io.eddy.util.concurrent.DefaultEventExecutorChooserFactory;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.FastThreadLocalThread;
import io.eddy.util.concurrent.MultithreadEventExecutorGroup;
import io.eddy.util.concurrent.RejectedExecutionHandlers;
import io.eddy.util.internal.Checks;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A host from one start to the next crash: its executors, sockets and write budget. */
final class Life {
  /** Asked only if the simulation has the agent, which makes the threads simulated. */
  private static final Executor THREADS = task -> new FastThreadLocalThread(task, "eddy").start();

  private static final Duration RESTART_DELAY = Duration.ofSeconds(1);

  final Engine engine;
  final Host host;
  final Set<Runner> runners = new LinkedHashSet<>();
  final Set<SimThread> threads = new LinkedHashSet<>();
  final Set<SimSocket> sockets = new LinkedHashSet<>();
  final Ports tcpPorts = new Ports();
  final Ports udpPorts = new Ports();

  private final IdentityHashMap<Object, Object> owned = new IdentityHashMap<>();
  private final BooleanSupplier hasMetFault;
  private final long seed;
  private @Nullable Budget budget;
  private @Nullable EventExecutor global;
  private final int boot;
  private int named;
  private int pauses;
  private boolean over;

  Life(Engine engine, Host host) {
    this.engine = engine;
    this.host = host;
    boot = host.powerLosses;
    hasMetFault = engine.faults.watch();
    seed = mix(mix(mix(engine.seed) + host.number) + engine.now());
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }

  /** This host's own copy of something that a process has one of. */
  @SuppressWarnings("unchecked")
  <T> T own(Object key, Supplier<T> fresh) {
    Object known = owned.get(key);
    if (known != null) return (T) known;
    T made = fresh.get();
    owned.put(key, made);
    return made;
  }

  /** Seeded numbers for one purpose. Drawing them changes no others. */
  SplittableRandom entropy(Class<?> purpose) {
    return own(purpose, () -> newEntropy(purpose.getSimpleName().hashCode()));
  }

  SplittableRandom newEntropy(long purpose) {
    return new SplittableRandom(mix(seed + purpose));
  }

  String nameFor(String kind) {
    return kind + "-" + ++named;
  }

  /** Keeps the limits that the program asked for. */
  LoopSettings loopSettings(LoopSettings asked) {
    if (budget == null) budget = new Budget(host.writeBudget());
    return new LoopSettings(
        DefaultSelectStrategyFactory.INSTANCE,
        asked.maxPendingTasks(),
        asked.whenFull(),
        engine.agenda,
        asked.budget() == Budget.PROCESS ? budget : asked.budget(),
        0);
  }

  @Nullable Budget budget() {
    return budget;
  }

  MultiThreadIoEventLoopGroup group(int loops) {
    LoopSettings usual = LoopSettings.of(DefaultSelectStrategyFactory.INSTANCE);
    return new MultiThreadIoEventLoopGroup(
        Checks.positive(loops, "loops"),
        THREADS,
        (parent, _) -> new SimLoop(parent, new Runner(this, "loop", THREADS), usual)) {
      // A dead group never terminates, and a try-with-resources must not wait for that.
      @Override
      public void close() {
        if (canRun()) super.close();
      }
    };
  }

  EventExecutorGroup executors(int count) {
    return new Executors(this, count);
  }

  private static final class Executors extends MultithreadEventExecutorGroup {
    private final Life life;

    Executors(Life life, int count) {
      super(
          count,
          THREADS,
          DefaultEventExecutorChooserFactory.INSTANCE,
          (parent, _) -> life.executor(parent, "executor"));
      this.life = life;
    }

    @Override
    public void close() {
      if (life.canRun()) super.close();
    }
  }

  private EventExecutor executor(@Nullable EventExecutorGroup parent, String kind) {
    return new SimExecutor(
        parent,
        new Runner(this, kind, THREADS),
        Integer.MAX_VALUE,
        RejectedExecutionHandlers.reject());
  }

  EventExecutor globalExecutor() {
    if (global == null) global = executor(null, "global");
    return global;
  }

  private boolean canRun() {
    return !over && !engine.isClosed();
  }

  boolean isOver() {
    return over;
  }

  /** Whether even the kernel has stopped answering. */
  boolean isPowerless() {
    return boot != host.powerLosses;
  }

  boolean isPaused() {
    return pauses > 0 && !over;
  }

  void pause() {
    pauses++;
  }

  void resume() {
    if (--pauses > 0) return;
    runners.forEach(Runner::wake);
    threads.forEach(SimThread::catchUp);
  }

  /** Whether a program may end with this exception without failing the run. */
  boolean excuses(Throwable thrown) {
    return engine.strictness.isAllowed(thrown)
        || (hasMetFault.getAsBoolean() && Strictness.couldBeFromFault(thrown));
  }

  /** The process exits, and is started again as a service manager would do. */
  void exit() {
    engine.agenda.after(
        0,
        () -> {
          if (!over) engine.faults.kill(host).endAfter(RESTART_DELAY);
        });
  }

  /** Stops all code. With its power on, the kernel still closes the sockets. */
  void end(boolean losingPower) {
    over = true;
    if (losingPower) host.powerLosses++;
    runners.clear();
    if (engine.scheduler != null) engine.scheduler.retireIdle(threads);
    for (SimSocket socket : List.copyOf(sockets)) socket.close();
  }
}
