package io.eddy.sim;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.sim.Moments.Moment;
import io.eddy.util.internal.Checks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Faults drawn from the seed, from {@link Simulation#chaos} until {@link Simulation#heal}. Each
 * seed draws its own mix, rate and length of faults and its own network, within whatever the
 * methods here set. Some faults are aimed: they come just after a host has sent, written, forced or
 * made a {@linkplain Host#note note}. Only the simulation's thread may call it.
 */
public final class Chaos {
  /** Each is the method of {@link Faults} with that name. */
  public enum Kind {
    /** Packets are lost in both directions. */
    PARTITION,
    /** Packets are lost in one direction. */
    CUT,
    /** Packets in one direction wait. */
    HOLD,
    /** The network is slow or lossy. Without this kind, a seed draws no network of its own. */
    DEGRADE,
    /** A host's code stops. */
    PAUSE,
    /** A host loses power, and sometimes others with it. */
    CRASH,
    /** A host's process dies. */
    KILL,
    /** Half or more of a host's accepts fail. */
    FAIL_ACCEPTS,
    /** Half or more of a host's connects fail. */
    FAIL_CONNECTS,
    /** One TCP connection is reset. */
    RESET,
    /** Half or more of a host's lookups fail. */
    FAIL_LOOKUPS,
    /** A host's lookups take up to 5 s. */
    SLOW_LOOKUPS,
    /** A host's disk is full. */
    FILL_DISK,
    /** A host's forces take up to 500 ms. */
    SLOW_DISK,
    /** A host's clock jumps ahead or back by up to an hour. */
    JUMP_CLOCK,
    /** A host's clock runs up to a tenth fast or slow. */
    SKEW_CLOCK
  }

  /** An aimed fault whose moment has not come after this long strikes anyway. */
  private static final long AIM_PATIENCE_NANOS = SECONDS.toNanos(1);

  private final Engine engine;
  private final FaultScript script;
  private final int number;
  private final long start;
  private final Swarm swarm;
  private List<Kind> kinds = List.of(Kind.values());
  private @Nullable List<Host> victims;
  private boolean stopped;

  Chaos(Engine engine, FaultScript script, int number) {
    this.engine = engine;
    this.script = script;
    this.number = number;
    start = engine.now();
    swarm = new Swarm(engine.random.split());
    engine.agenda.after(0, this::begin); // By then the caller has chosen the settings.
  }

  /** The kinds from which each seed takes its mix. Default: every kind. */
  public Chaos only(Kind first, Kind... more) {
    kinds = List.copyOf(EnumSet.of(first, more));
    return this;
  }

  /** The hosts that faults strike and separate. Default: all. */
  public Chaos among(Collection<Host> hosts) {
    victims = Host.inOrder(hosts);
    return this;
  }

  /** The mean time between faults. Default: each seed draws one from 20 ms to 5 s, with bursts. */
  public Chaos every(Duration gap) {
    swarm.givenGap = micros(gap, "gap");
    return this;
  }

  /** The longest that a fault lasts. Default: each seed draws a limit of up to 5 s. */
  public Chaos lastingUpTo(Duration limit) {
    swarm.givenLongest = micros(limit, "limit");
    return this;
  }

  private static long micros(Duration duration, String name) {
    return Math.ceilDiv(Checks.positive(Simulation.nanos(duration), name), 1000);
  }

  void stop() {
    stopped = true;
  }

  private Collection<Host> victims() {
    return victims != null ? victims : engine.network.hosts();
  }

  // Where the strikes come from

  private void begin() {
    script.limits.put(number, swarm.limit());
    Iterator<Strike> given = script.givenTo(number);
    if (given != null) {
      replayNext(given);
      return;
    }
    if (swarm.hasOwnNetwork()
        && kinds.contains(Kind.DEGRADE)
        && !engine.network.hasGivenConditions()) {
      var network =
          new Strike(number, 0, Kind.DEGRADE, null, Strike.THROUGHOUT, swarm.nextDetails());
      at(0, () -> arm(network));
    }
    drawAt(swarm.nextGap());
  }

  private void replayNext(Iterator<Strike> given) {
    if (!given.hasNext()) return;
    Strike next = given.next();
    at(
        next.at(),
        () -> {
          arm(next);
          replayNext(given);
        });
  }

  private void drawAt(long micros) {
    at(
        micros,
        () -> {
          List<Kind> useful = new ArrayList<>(kinds);
          useful.removeIf(kind -> !canMatter(kind));
          Kind kind = swarm.nextKind(useful.isEmpty() ? kinds : useful);
          Moment aim = swarm.nextAim(engine.moments.seen);
          arm(new Strike(number, micros, kind, aim, swarm.nextLength(), swarm.nextDetails()));
          drawAt(micros + swarm.nextGap());
        });
  }

  private boolean canMatter(Kind kind) {
    return switch (kind) {
      case FILL_DISK, SLOW_DISK -> engine.network.hasDisks;
      case FAIL_LOOKUPS, SLOW_LOOKUPS -> engine.network.hasHadLookups();
      default -> true;
    };
  }

  private void at(long micros, Runnable action) {
    later(MICROSECONDS.toNanos(micros) - (engine.now() - start), action);
  }

  private void later(long nanos, Runnable action) {
    engine.agenda.after(
        nanos,
        () -> {
          if (!stopped) action.run();
        });
  }

  // What a strike does

  private void arm(Strike strike) {
    Moment aim = strike.aim();
    if (aim == null) {
      cause(strike, null);
      return;
    }
    var random = new SplittableRandom(~strike.details());
    // So that strikes fall on the later steps of an exchange too, and not only on its first.
    var skipped = new AtomicInteger(random.nextBoolean() ? 0 : random.nextInt(4));
    // A delay lets what the host did take effect. After a write, that is the moment of the force.
    long delay =
        aim == Moment.WRITE || random.nextBoolean()
            ? 0
            : Swarm.byMagnitude(random, 100_000, 100_000_000);
    var waiter =
        new Moments.Waiter(
            aim,
            host -> {
              if (stopped || !victims().contains(host)) return stopped;
              if (skipped.getAndDecrement() > 0) return false;
              later(delay, () -> cause(strike, host));
              return true;
            });
    engine.moments.waiters.add(waiter);
    later(
        AIM_PATIENCE_NANOS,
        () -> {
          if (engine.moments.waiters.remove(waiter)) cause(strike, null);
        });
  }

  private void cause(Strike strike, @Nullable Host target) {
    List<Host> hosts = new ArrayList<>(victims());
    if (hosts.isEmpty()) return;
    var random = new SplittableRandom(strike.details());
    Collections.shuffle(hosts, random);
    if (target != null && hosts.remove(target)) hosts.addFirst(target);
    var causes = new RandomFaults(engine.faults, random);
    if (strike.length() == Strike.THROUGHOUT) {
      script.caused(strike, engine.now(), List.of(causes.network(hosts)));
      return;
    }
    List<Fault> caused = causes.cause(strike.kind(), hosts);
    script.caused(strike, engine.now(), caused);
    for (Fault fault : caused)
      engine.agenda.after(MICROSECONDS.toNanos(strike.length()), fault::end);
  }
}
