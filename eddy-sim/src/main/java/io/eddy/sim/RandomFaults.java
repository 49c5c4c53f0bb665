package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;

import io.eddy.sim.Chaos.Kind;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** Causes one fault of a given kind, and draws how far it reaches and how bad it is. */
final class RandomFaults {
  private final Faults faults;
  private final RandomGenerator random;

  RandomFaults(Faults faults, RandomGenerator random) {
    this.faults = faults;
    this.random = random;
  }

  /** The first host is the victim, and the next ones share its side. */
  List<Fault> cause(Kind kind, List<Host> hosts) {
    Host host = hosts.getFirst();
    int border = random.nextBoolean() ? 1 : random.nextInt(1, Math.max(2, hosts.size()));
    List<Host> side = hosts.subList(0, border);
    List<Host> other = hosts.subList(border, hosts.size());
    // One loss of power can take a whole rack.
    if (kind == Kind.CRASH && random.nextInt(8) == 0)
      return hosts.stream()
          .limit(1 + random.nextInt(hosts.size()))
          .map(each -> faults.crash(each, random))
          .toList();
    return List.of(
        switch (kind) {
          case PARTITION -> faults.partition(side, other);
          case CUT -> random.nextBoolean() ? faults.cut(side, other) : faults.cut(other, side);
          case HOLD -> random.nextBoolean() ? faults.hold(side, other) : faults.hold(other, side);
          case DEGRADE -> faults.degrade(side, other, badConditions());
          case PAUSE -> faults.pause(host);
          case CRASH -> faults.crash(host, random);
          case KILL -> faults.kill(host);
          case FAIL_ACCEPTS -> faults.failAccepts(host, share());
          case FAIL_CONNECTS -> faults.failConnects(host, share());
          case RESET -> resetOne(host);
          case FAIL_LOOKUPS -> faults.failLookups(host, share());
          case SLOW_LOOKUPS -> faults.slowLookups(host, millisUpTo(5000));
          case FILL_DISK -> faults.fillDisk(host);
          case SLOW_DISK -> faults.slowDisk(host, millisUpTo(500));
          case JUMP_CLOCK -> faults.jumpClock(host, millisUpTo(3_600_000).multipliedBy(sign()));
          case SKEW_CLOCK -> faults.skewClock(host, 1 + sign() * random.nextDouble(0.1));
        });
  }

  /** Gives the hosts a network that works, from one rack's to one continent's. */
  Fault network(List<Host> hosts) {
    long latency = Swarm.byMagnitude(random, 50_000, 20_000_000);
    return faults.network(
        hosts,
        new Conditions(
            ofNanos(latency),
            ofNanos(Swarm.byMagnitude(random, latency / 4, latency * 4)),
            Swarm.byMagnitude(random, 12_500_000, 1_250_000_000),
            random.nextInt(4) == 0 ? random.nextDouble(0.02) : 0,
            random.nextInt(4) == 0 ? random.nextDouble(0.02) : 0));
  }

  private Fault resetOne(Host host) {
    List<TcpSocket> open = Faults.connections(host.life());
    return faults.reset(host, open.isEmpty() ? null : open.get(random.nextInt(open.size())));
  }

  private double share() {
    return random.nextDouble(0.5, 1);
  }

  private int sign() {
    return random.nextBoolean() ? 1 : -1;
  }

  private Duration millisUpTo(long most) {
    return ofMillis(Swarm.byMagnitude(random, 1, most));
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
