package io.eddy.sim;

import io.eddy.channel.Channel;
import io.eddy.channel.socket.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Causes faults, on the simulation's thread only. Each starts at once, and lasts until its {@link
 * Fault} is ended.
 */
public final class Faults {
  private static final int MAX_NAMES = 6;

  private final Engine engine;
  private final Set<Fault> inForce = new LinkedHashSet<>();
  private long begun;

  Faults(Engine engine) {
    this.engine = engine;
  }

  /** Packets between the two sides are lost. */
  public Fault partition(Collection<Host> side, Collection<Host> other) {
    return rule("partition", side, other, true, route -> route.cut = true);
  }

  /** Partitions the host from all others. */
  public Fault isolate(Host host) {
    return partition(
        List.of(host), engine.network.hosts().stream().filter(each -> each != host).toList());
  }

  /** Packets are lost in one direction. */
  public Fault cut(Collection<Host> from, Collection<Host> to) {
    return rule("cut", from, to, false, route -> route.cut = true);
  }

  /** Packets in one direction wait, and arrive when the fault ends. */
  public Fault hold(Collection<Host> from, Collection<Host> to) {
    return rule("hold", from, to, false, route -> route.held = true);
  }

  /** Other conditions in one direction. Where such faults overlap, the latest counts. */
  public Fault degrade(Collection<Host> from, Collection<Host> to, Conditions conditions) {
    return rule(
        "degrade (" + conditions + ")", from, to, false, route -> route.conditions(conditions));
  }

  /** The host's code stops, as in a long collection. Its kernel and the clock go on. */
  public Fault pause(Host host) {
    engine.checkUsable();
    Life life = host.life();
    life.pause();
    return begin("pause " + host, List.of(host), life::resume);
  }

  /**
   * The host loses power: no callback runs, peers hear nothing, and its disk loses or tears what
   * was not forced. Ending this restarts it.
   */
  public Fault crash(Host host) {
    return crash(host, engine.random);
  }

  /** Chaos gives each crash its own source, so that it does the same damage in a shrunk run. */
  Fault crash(Host host, RandomGenerator damage) {
    Fault fault = outage("crash ", host, true);
    if (host.hasDisk()) host.hostDisk().files.losePower(damage);
    return fault;
  }

  /**
   * The process dies: no callback runs, but its sockets are closed and its disk loses nothing.
   * Ending this restarts it.
   */
  public Fault kill(Host host) {
    return outage("kill ", host, false);
  }

  /** This share of the host's accepts fail, as when descriptors run out. */
  public Fault failAccepts(Host host, double share) {
    return failing("accepts", host, host.acceptFailures, share);
  }

  /** This share of the host's own TCP connects fail at once. */
  public Fault failConnects(Host host, double share) {
    return failing("connects", host, host.connectFailures, share);
  }

  /** No file on the host's disk can grow: such a write throws an {@code IOException}. */
  public Fault fillDisk(Host host) {
    engine.checkUsable();
    return begin("fill the disk of " + host, List.of(host), host.hostDisk().files.fill());
  }

  /** Each force that the host begins takes this much longer, and blocks its caller meanwhile. */
  public Fault slowDisk(Host host, Duration delay) {
    engine.checkUsable();
    long nanos = Conditions.checkDelay(delay, "delay").toNanos();
    HostDisk disk = host.hostDisk();
    disk.extraNanos += nanos;
    return begin(
        "slow the disk of " + host + " by " + Trace.clock(nanos),
        List.of(host),
        () -> disk.extraNanos -= nanos);
  }

  /** This share of the host's lookups of a name fail with an {@code UnknownHostException}. */
  public Fault failLookups(Host host, double share) {
    return failing("lookups", host, host.lookupFailures, share);
  }

  /** Each lookup of a name that the host begins takes this much longer. Its loop goes on. */
  public Fault slowLookups(Host host, Duration delay) {
    engine.checkUsable();
    long nanos = Conditions.checkDelay(delay, "delay").toNanos();
    host.lookupNanos += nanos;
    return begin(
        "slow lookups of " + host + " by " + Trace.clock(nanos),
        List.of(host),
        () -> host.lookupNanos -= nanos);
  }

  /**
   * {@link Host#clock} jumps ahead, or back if the amount is negative. Ending this makes it jump to
   * the right time. Timers and tickers are not affected.
   */
  public Fault jumpClock(Host host, Duration amount) {
    engine.checkUsable();
    long nanos = amount.toNanos();
    return begin(
        "jump the clock of " + host + " by " + Trace.clock(nanos),
        List.of(host),
        host.timeOfDay.add(() -> nanos));
  }

  /**
   * {@link Host#clock} runs at this rate, so that at 1.01 it gains a second in a hundred. Ending
   * this makes it jump to the right time. Timers and tickers are not affected.
   */
  public Fault skewClock(Host host, double rate) {
    engine.checkUsable();
    if (!(rate >= 0 && rate <= 1000))
      throw new IllegalArgumentException("rate: " + rate + " (expected: from 0 to 1000)");
    long start = engine.now();
    return begin(
        String.format(Locale.ROOT, "skew the clock of %s to a rate of %.4f", host, rate),
        List.of(host),
        host.timeOfDay.add(() -> Math.round((engine.now() - start) * (rate - 1))));
  }

  /**
   * Both ends of the channel's TCP connection get a reset. The fault is over at once, and does
   * nothing if the channel is not connected.
   *
   * @throws IllegalArgumentException if the channel is not a TCP connection of a simulated host
   */
  public Fault reset(Channel channel) {
    engine.checkUsable();
    if (!(channel instanceof SocketChannel && channel.eventLoop() instanceof SimLoop loop))
      throw new IllegalArgumentException(channel + " is not a TCP connection of a simulated host");
    return reset(
        loop.life().host,
        connections(loop.life()).stream()
            .filter(socket -> Objects.equals(socket.local, channel.localAddress()))
            .filter(socket -> Objects.equals(socket.remote, channel.remoteAddress()))
            .findFirst()
            .orElse(null));
  }

  Fault reset(Host host, @Nullable TcpSocket socket) {
    String which = socket == null ? "no connection of " + host : host + " to " + socket.remote;
    Fault fault = begin("reset " + which, List.of(host), () -> {});
    if (socket != null) socket.reset();
    fault.end();
    return fault;
  }

  static List<TcpSocket> connections(Life life) {
    List<TcpSocket> found = new ArrayList<>();
    for (SimSocket socket : life.sockets) {
      if (socket instanceof TcpSocket stream && stream.isConnected()) found.add(stream);
    }
    return found;
  }

  Fault network(Collection<Host> hosts, Conditions conditions) {
    return begin(
        "network (" + conditions + ")",
        List.of(),
        engine.network.imposeUsual(Set.copyOf(hosts), conditions));
  }

  private Fault outage(String verb, Host host, boolean losingPower) {
    engine.checkUsable();
    host.goDown(losingPower);
    Fault fault = begin(verb + host, List.of(host), host::comeUp);
    fault.isOutage = true;
    return fault;
  }

  private Fault failing(String what, Host host, List<Double> shares, double share) {
    engine.checkUsable();
    Conditions.checkShare(share, "share");
    shares.add(share);
    return begin("fail " + what + " of " + host, List.of(host), () -> shares.remove(share));
  }

  private Fault rule(
      String verb,
      Collection<Host> from,
      Collection<Host> to,
      boolean bothWays,
      Consumer<Route> effect) {
    engine.checkUsable();
    return begin(
        verb + " " + names(from) + (bothWays ? " | " : " → ") + names(to),
        Host.inOrder(from.size() <= to.size() ? from : to),
        engine.network.impose(
            new Network.Rule(Set.copyOf(from), Set.copyOf(to), bothWays, effect)));
  }

  private static String names(Collection<Host> hosts) {
    if (hosts.size() > MAX_NAMES) return hosts.size() + " hosts";
    var names = new StringJoiner(", ");
    for (Host host : Host.inOrder(hosts)) names.add(host.name());
    return names.toString();
  }

  private Fault begin(String text, List<Host> lanes, Runnable undo) {
    var fault = new Fault(engine, inForce, engine.trace.fault(lanes, text), undo);
    inForce.add(fault);
    begun++;
    return fault;
  }

  /** Later tells whether any fault has been in force since this call. */
  BooleanSupplier watch() {
    long ended = begun - inForce.size();
    return () -> begun > ended;
  }

  /** Restarts come last, since a program may wait for the network as it starts. */
  void endAll() {
    for (Fault fault : List.copyOf(inForce)) {
      if (!fault.isOutage) fault.end();
    }
    List.copyOf(inForce).forEach(Fault::end);
  }
}
