package io.eddy.sim;

import java.net.InetAddress;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The hosts, their names and addresses, and the rules in force between them. */
final class Network {
  /** What a fault does to the routes from some hosts to others. */
  record Rule(Set<Host> from, Set<Host> to, boolean bothWays, Consumer<Route> effect) {
    boolean covers(Host sender, Host receiver) {
      return (from.contains(sender) && to.contains(receiver))
          || (bothWays && to.contains(sender) && from.contains(receiver));
    }
  }

  static final String NO_MULTICAST = "Multicast is not simulated. Send to each host instead.";

  private static final int LAST_IN_NETWORK = 0xFFFFFE;

  /** Whether any host has used its disk. */
  boolean hasDisks;

  /** The sockets whose window is closed, which are all that a change of the rules can affect. */
  final Set<TcpSocket> blocked = new LinkedHashSet<>();

  private final Engine engine;
  private final Map<String, Host> byName = new LinkedHashMap<>();
  private final Map<InetAddress, Host> byAddress = new HashMap<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Event> held = new ArrayList<>();
  private Conditions usual = Conditions.LAN;
  private boolean hasGivenConditions;
  private boolean hasHadLookups;

  /** Routes look at the rules again only when this has changed. */
  private int version = 1;

  Network(Engine engine) {
    this.engine = engine;
  }

  Collection<Host> hosts() {
    return byName.values();
  }

  Host host(String name) {
    if (name.isBlank() || name.equalsIgnoreCase("localhost"))
      throw new IllegalArgumentException("A host cannot be named '" + name + "'");
    return byName.computeIfAbsent(name.toLowerCase(Locale.ROOT), _ -> newHost(name));
  }

  /** The home of what the test itself makes. It has no name to look up, and no fault hits it. */
  Host hostOfTest() {
    return newHost("test", 0, LAST_IN_NETWORK);
  }

  private Host newHost(String name) {
    return newHost(name, byName.size() + 1, byName.size() + 1);
  }

  private Host newHost(String name, int number, int placeInNetwork) {
    try {
      byte[] inTenSlashEight = ByteBuffer.allocate(4).putInt((10 << 24) + placeInNetwork).array();
      var host = new Host(engine, name, number, InetAddress.getByAddress(name, inTenSlashEight));
      byAddress.put(host.address(), host);
      return host;
    } catch (UnknownHostException impossible) {
      throw new AssertionError(impossible);
    }
  }

  InetAddress lookUp(Host asker, String name) throws UnknownHostException {
    if (name.equalsIgnoreCase("localhost")) return InetAddress.getLoopbackAddress();
    hasHadLookups = true;
    for (double share : asker.lookupFailures) {
      if (engine.chance(share))
        throw new UnknownHostException(name + ": Temporary failure in name resolution (simulated)");
    }
    Host host = byName.get(name.toLowerCase(Locale.ROOT));
    if (host == null) throw new UnknownHostException(name + ": no simulated host has this name");
    return host.address();
  }

  /** The reverse of {@link #lookUp}. An address that no host has stands for itself. */
  String nameOf(InetAddress address) {
    Host host = byAddress.get(address);
    if (host != null) return host.name();
    return address.isLoopbackAddress() ? "localhost" : address.getHostAddress();
  }

  Route route(Host from, InetAddress address) throws NoRouteToHostException {
    if (address.isMulticastAddress()) throw new NoRouteToHostException(NO_MULTICAST);
    Host to =
        address.isLoopbackAddress() || address.isAnyLocalAddress() ? from : byAddress.get(address);
    if (to == null) throw new NoRouteToHostException("No simulated host has this address");
    return route(from, to);
  }

  Route route(Host from, Host to) {
    return from.routes.computeIfAbsent(to, _ -> new Route(engine, from, to));
  }

  void refresh(Route route) {
    if (route.version == version) return;
    route.version = version;
    route.cut = route.held = false;
    route.conditions(route.from == route.to ? Conditions.LAN : usual);
    if (route.from == route.to) return;
    for (Rule rule : rules) {
      if (rule.covers(route.from, route.to)) rule.effect.accept(route);
    }
  }

  boolean hasGivenConditions() {
    return hasGivenConditions;
  }

  boolean hasHadLookups() {
    return hasHadLookups;
  }

  void usual(Conditions conditions) {
    usual = conditions;
    hasGivenConditions = true;
    version++;
  }

  /** Returns what lifts the rule. Later rules override earlier ones. */
  Runnable impose(Rule rule) {
    return impose(rule, rules.size());
  }

  /** Other conditions among these hosts, which yield to every fault and to the test's own. */
  Runnable imposeUsual(Set<Host> hosts, Conditions conditions) {
    Consumer<Route> effect =
        route -> {
          if (!hasGivenConditions) route.conditions(conditions);
        };
    return impose(new Rule(hosts, hosts, false, effect), 0);
  }

  private Runnable impose(Rule rule, int rank) {
    rules.add(rank, rule);
    rulesChanged();
    return () -> {
      rules.removeIf(each -> each == rule);
      rulesChanged();
      // Those that another rule holds will come back.
      for (Event arrival : held) engine.agenda.schedule(arrival, engine.now());
      held.clear();
    };
  }

  private void rulesChanged() {
    version++;
    for (TcpSocket socket : List.copyOf(blocked)) socket.probeWindow();
  }

  void hold(Event arrival) {
    held.add(arrival);
  }
}
