package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.util.internal.Checks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Faults drawn from the seed, from {@link Simulation#chaos} until {@link Simulation#heal}. Only the
 * simulation's thread may call it.
 */
public final class Chaos {
  /** Each is the method of {@link Faults} with that name. */
  public enum Kind {
    PARTITION,
    CUT,
    HOLD,
    DEGRADE,
    PAUSE,
    CRASH,
    KILL,
    FAIL_ACCEPTS,
    FAIL_CONNECTS
  }

  private final Engine engine;
  private final Faults faults;
  private final RandomGenerator random;
  private List<Kind> kinds = List.of(Kind.values());
  private @Nullable List<Host> victims;
  private long meanGap = SECONDS.toNanos(2);
  private long longest = SECONDS.toNanos(3);
  private boolean stopped;

  Chaos(Engine engine, Faults faults) {
    this.engine = engine;
    this.faults = faults;
    random = engine.random.split();
    engine.agenda.after(0, this::scheduleNext); // By then the caller has chosen the settings.
  }

  /** Default: every kind. */
  public Chaos only(Kind first, Kind... more) {
    kinds = List.copyOf(EnumSet.of(first, more));
    return this;
  }

  /** The hosts that faults strike and separate. Default: all. */
  public Chaos among(Collection<Host> hosts) {
    victims = Host.inOrder(hosts);
    return this;
  }

  /** The mean time between faults. Default: 2 s. */
  public Chaos every(Duration gap) {
    meanGap = Checks.positive(Simulation.nanos(gap), "gap");
    return this;
  }

  /** Default: 3 s. */
  public Chaos lastingUpTo(Duration limit) {
    longest = Checks.positive(Simulation.nanos(limit), "limit");
    return this;
  }

  void stop() {
    stopped = true;
  }

  private void scheduleNext() {
    engine.agenda.after(
        1 + (long) (2 * random.nextDouble() * meanGap),
        () -> {
          if (stopped) return;
          List<Host> hosts = new ArrayList<>(victims != null ? victims : engine.network.hosts());
          Collections.shuffle(hosts, random);
          if (!hosts.isEmpty()) strike(hosts).endAfter(ofNanos(1 + random.nextLong(longest)));
          scheduleNext();
        });
  }

  private Fault strike(List<Host> hosts) {
    Host host = hosts.getFirst();
    int border = random.nextInt(1, Math.max(2, hosts.size()));
    List<Host> side = hosts.subList(0, border);
    List<Host> other = hosts.subList(border, hosts.size());
    return switch (kinds.get(random.nextInt(kinds.size()))) {
      case PARTITION -> faults.partition(side, other);
      case CUT -> faults.cut(side, other);
      case HOLD -> faults.hold(side, other);
      case DEGRADE -> faults.degrade(side, other, badConditions());
      case PAUSE -> faults.pause(host);
      case CRASH -> faults.crash(host);
      case KILL -> faults.kill(host);
      case FAIL_ACCEPTS -> faults.failAccepts(host, random.nextDouble(0.5, 1));
      case FAIL_CONNECTS -> faults.failConnects(host, random.nextDouble(0.5, 1));
    };
  }

  /** Drawn by order of magnitude, so that mild trouble is as likely as severe. */
  private Conditions badConditions() {
    return new Conditions(
        ofMillis(1L << random.nextInt(9)),
        ofMillis(1L << random.nextInt(9)),
        (64L << 10) << random.nextInt(11),
        random.nextDouble(0.2),
        random.nextDouble(0.2));
  }
}
