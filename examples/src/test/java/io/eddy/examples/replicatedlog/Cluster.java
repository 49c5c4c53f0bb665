package io.eddy.examples.replicatedlog;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.eddy.channel.EventLoop;
import io.eddy.sim.Host;
import io.eddy.sim.Simulation;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Three simulated replicas, a steady supply of values, and the checks of what Raft promises. */
final class Cluster {
  private static final int PORT = 7000;

  /** An entry, and the term in which it was first seen to be committed. */
  private record Commit(Entry entry, long term) {}

  private final Bug bug;
  private final Map<String, InetSocketAddress> addresses = new LinkedHashMap<>();
  private final Map<Long, Host> leaders = new HashMap<>();
  private final List<Commit> commits = new ArrayList<>();
  private final Map<Host, Integer> progress = new LinkedHashMap<>();
  private int values;

  private Cluster(Bug bug) {
    this.bug = bug;
    for (String name : List.of("ash", "birch", "cedar"))
      addresses.put(name, InetSocketAddress.createUnresolved(name, PORT));
  }

  static void run(Simulation sim, Bug bug, boolean withFaults) {
    var cluster = new Cluster(bug);
    for (String name : cluster.addresses.keySet()) sim.host(name).start(cluster::startReplica);
    if (withFaults) sim.chaos();
    sim.runFor(ofSeconds(30));
    sim.heal();
    if (withFaults) sim.sometimes("there are ten elections", cluster.leaders.size() >= 10);
    int before = cluster.commits.size();
    sim.runUntil(
        "every replica commits a new entry",
        ofMinutes(5),
        () -> cluster.progress.values().stream().allMatch(index -> index > before));
  }

  private void startReplica(Host host) throws IOException {
    progress.put(host, 0);
    EventLoop loop = host.group().next();
    Replica replica =
        bug.replica(loop, host.name(), addresses, host.disk().getPath("/log"), new Checks(host));
    replica.start(new InetSocketAddress(PORT));
    loop.scheduleWithFixedDelay(() -> replica.propose("v" + ++values), 100, 100, MILLISECONDS);
  }

  private final class Checks implements Replica.Listener {
    private final Host host;

    Checks(Host host) {
      this.host = host;
    }

    @Override
    public void leads(Replica replica) {
      host.note("leads term " + replica.term());
      assertNull(leaders.put(replica.term(), host), "a term has one leader");
      for (int index = 1; index <= commits.size(); index++) {
        Commit commit = commits.get(index - 1);
        assertTrue(
            commit.term >= replica.term() || replica.has(index, commit.entry),
            "a new leader has every committed entry");
      }
    }

    @Override
    public void committed(Replica replica, int index, Entry entry) {
      if (index > commits.size()) commits.add(new Commit(entry, replica.term()));
      assertEquals(commits.get(index - 1).entry, entry, "a committed entry never changes");
      progress.put(host, index);
    }
  }
}
