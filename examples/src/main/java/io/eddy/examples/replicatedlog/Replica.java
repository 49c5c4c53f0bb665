package io.eddy.examples.replicatedlog;

import static java.lang.Integer.parseInt;
import static java.lang.Long.parseLong;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.EventLoop;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One member of a cluster that agrees on a log, by Raft. It has no snapshots and no changes of
 * membership, and it sends one entry at a time.
 *
 * <p>Everything runs on one loop, which waits for the disk. A message is a line: its type, the
 * sender, the sender's term, and the type's own fields.
 */
public class Replica {
  /** Hears of a replica's progress, on its loop. */
  public interface Listener {
    void leads(Replica replica);

    /** Is called in order, and again from index 1 after a restart. */
    void committed(Replica replica, int index, Entry entry);
  }

  private enum Role {
    FOLLOWER,
    CANDIDATE,
    LEADER
  }

  private static final long HEARTBEAT = MILLISECONDS.toNanos(50);
  private static final long MIN_SILENCE = MILLISECONDS.toNanos(150);
  private static final long MAX_SILENCE = MILLISECONDS.toNanos(300);
  private static final int MAX_VALUE = Peers.MAX_LINE / 4;

  private final EventLoop loop;
  private final String name;
  private final List<String> others;
  private final Journal journal;
  private final Listener listener;
  private final Peers peers;

  private Role role = Role.FOLLOWER;
  private long electionAt;
  private int committed;
  private final Set<String> votes = new HashSet<>();

  /** A leader's view of each follower: the entry to send next, and the last that it has. */
  private final Map<String, Integer> next = new HashMap<>();

  private final Map<String, Integer> matched = new HashMap<>();

  /** The cluster includes this replica. Names have no spaces. */
  @SuppressWarnings("this-escape") // No line arrives before start().
  public Replica(
      EventLoop loop,
      String name,
      Map<String, ? extends SocketAddress> cluster,
      Journal journal,
      Listener listener) {
    this.loop = loop;
    this.name = name;
    this.journal = journal;
    this.listener = listener;
    others = cluster.keySet().stream().filter(other -> !other.equals(name)).sorted().toList();
    peers = new Peers(loop, cluster, line -> unlessTheDiskIsFull(() -> receive(line)));
  }

  public ChannelFuture start(SocketAddress address) {
    postponeElection();
    loop.execute(this::tick);
    return peers.listen(address);
  }

  public long term() {
    return journal.term();
  }

  public boolean has(int index, Entry entry) {
    return index <= journal.size() && journal.entry(index).equals(entry);
  }

  /** Adds the value if this replica leads. Only the listener tells whether it is committed. */
  public void propose(String value) {
    if (value.length() > MAX_VALUE || value.contains("\n") || value.contains("\r"))
      throw new IllegalArgumentException("A value is one line of up to " + MAX_VALUE + " chars");
    if (role != Role.LEADER) return;
    unlessTheDiskIsFull(() -> {
      journal.setEntry(journal.size() + 1, new Entry(term(), value));
      for (String peer : others) {
        if (next.get(peer) == journal.size()) replicate(peer);
      }
    });
  }

  /** Giving up a step is always safe: to the others it is a lost message. */
  private void unlessTheDiskIsFull(Runnable step) {
    try {
      step.run();
    } catch (UncheckedIOException full) {
      System.getLogger(Replica.class.getName()).log(System.Logger.Level.WARNING, full.getMessage());
    }
  }

  private void tick() {
    if (role == Role.LEADER) others.forEach(this::replicate);
    else if (now() >= electionAt) unlessTheDiskIsFull(this::standForElection);
    long wait = role == Role.LEADER ? HEARTBEAT : Math.min(HEARTBEAT, electionAt - now());
    loop.schedule(this::tick, wait, NANOSECONDS);
  }

  private void receive(String line) {
    String[] words = line.split(" ", 8);
    String peer = words[1];
    long term = parseLong(words[2]);
    if (term > term()) {
      journal.setVote(term, Journal.NOBODY);
      if (role == Role.LEADER) postponeElection();
      role = Role.FOLLOWER;
    }
    switch (words[0]) {
      case "ASK" -> answer(peer, term, parseInt(words[3]), parseLong(words[4]));
      case "VOTE" -> countVote(peer, term);
      case "APPEND" -> append(peer, term, words);
      case "HAVE" -> acknowledged(peer, term, parseInt(words[3]));
      case "LACK" -> backUp(peer, term, parseInt(words[3]));
      default -> throw new IllegalArgumentException("Unknown message " + words[0]);
    }
  }

  private void send(String peer, String type, String fields) {
    peers.send(peer, type + " " + name + " " + term() + " " + fields);
  }

  // Elections

  private void postponeElection() {
    electionAt = now() + loop.random().nextLong(MIN_SILENCE, MAX_SILENCE);
  }

  private void standForElection() {
    postponeElection();
    journal.setVote(term() + 1, name);
    role = Role.CANDIDATE;
    votes.clear();
    for (String peer : others) send(peer, "ASK", journal.size() + " " + lastTerm());
  }

  private void answer(String candidate, long term, int size, long lastTerm) {
    boolean isFree = journal.vote().equals(Journal.NOBODY) || journal.vote().equals(candidate);
    boolean isUpToDate =
        lastTerm > lastTerm() || (lastTerm == lastTerm() && size >= journal.size());
    if (term < term() || !isFree || !isUpToDate) return;
    journal.setVote(term, candidate);
    postponeElection();
    send(candidate, "VOTE", "");
  }

  private void countVote(String voter, long term) {
    if (role != Role.CANDIDATE || !isForThisElection(term)) return;
    votes.add(voter);
    if (!isMajority(votes.size())) return;
    role = Role.LEADER;
    for (String peer : others) {
      next.put(peer, journal.size() + 1);
      matched.put(peer, 0);
    }
    listener.leads(this);
    others.forEach(this::replicate);
  }

  // Replication

  private void replicate(String peer) {
    int index = next.get(peer);
    String fields = (index - 1) + " " + journal.termAt(index - 1) + " " + committed;
    if (index <= journal.size())
      fields += " " + journal.termAt(index) + " " + journal.entry(index).value();
    send(peer, "APPEND", fields);
  }

  private void append(String leader, long term, String[] words) {
    int previous = parseInt(words[3]);
    if (term == term()) {
      role = Role.FOLLOWER;
      postponeElection();
    }
    if (term < term()) {
      send(leader, "LACK", "" + Integer.MAX_VALUE); // Only the term in it matters.
    } else if (previous > journal.size() || journal.termAt(previous) != parseLong(words[4])) {
      send(leader, "LACK", "" + Math.min(previous, journal.size() + 1));
    } else {
      int last = previous;
      if (words.length > 6) {
        var entry = new Entry(parseLong(words[6]), words[7]);
        if (++last > journal.size() || journal.termAt(last) != entry.term())
          journal.setEntry(last, entry);
      }
      commitUpTo(Math.min(last, parseInt(words[5])));
      send(leader, "HAVE", "" + last);
    }
  }

  private void backUp(String peer, long term, int lacking) {
    if (role != Role.LEADER || term != term() || lacking >= next.get(peer)) return;
    next.put(peer, lacking);
    replicate(peer);
  }

  private void acknowledged(String peer, long term, int index) {
    if (role != Role.LEADER || term != term()) return;
    matched.merge(peer, index, Math::max);
    long holders = others.stream().filter(other -> matched.get(other) >= index).count();
    if (isMajority(holders) && mayCommitByCounting(journal.termAt(index))) commitUpTo(index);
    if (index < next.get(peer)) return;
    next.put(peer, index + 1);
    if (index < journal.size()) replicate(peer);
  }

  private void commitUpTo(int index) {
    while (committed < index) listener.committed(this, ++committed, journal.entry(committed));
  }

  /** Whether so many others, with this replica, are more than half. */
  private boolean isMajority(long count) {
    return 2 * (count + 1) > others.size() + 1;
  }

  private long lastTerm() {
    return journal.termAt(journal.size());
  }

  private long now() {
    return loop.ticker().nanoTime();
  }

  // The test overrides each of these to plant a bug.

  boolean isForThisElection(long voteTerm) {
    return voteTerm == term();
  }

  /** An earlier leader's entry can still be replaced, however many replicas have it. */
  boolean mayCommitByCounting(long entryTerm) {
    return entryTerm == term();
  }
}
