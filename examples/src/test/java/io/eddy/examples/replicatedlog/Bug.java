package io.eddy.examples.replicatedlog;

import io.eddy.channel.EventLoop;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.Map;

/** Mistakes that a replicated log can have. None of them shows while nothing fails. */
enum Bug {
  NONE,

  /** An entry is acknowledged although it has not been forced. */
  MISSING_FORCE,

  /** The term is stored, but not who got the vote. */
  FORGOTTEN_VOTE,

  /** Recovery takes any line that has its end for a whole one. */
  TORN_RECORD,

  /** A late vote from an earlier election counts in this one. */
  STALE_VOTE,

  /** An earlier term's entry is committed as soon as a majority has it. */
  EARLY_COMMIT;

  Journal journal(Path file) throws IOException {
    return new Journal(file) {
      @Override
      boolean mustForce(String change) {
        return Bug.this != MISSING_FORCE || !change.startsWith("ENTRY");
      }

      @Override
      String stored(String change) {
        return Bug.this == FORGOTTEN_VOTE && change.startsWith("VOTE")
            ? change.substring(0, change.lastIndexOf(' ') + 1) + NOBODY
            : change;
      }

      @Override
      boolean isIntact(String line) {
        return Bug.this == TORN_RECORD || super.isIntact(line);
      }
    };
  }

  Replica replica(
      EventLoop loop,
      String name,
      Map<String, ? extends SocketAddress> cluster,
      Path file,
      Replica.Listener listener)
      throws IOException {
    return new Replica(loop, name, cluster, journal(file), listener) {
      @Override
      boolean isForThisElection(long voteTerm) {
        return Bug.this == STALE_VOTE || super.isForThisElection(voteTerm);
      }

      @Override
      boolean mayCommitByCounting(long entryTerm) {
        return Bug.this == EARLY_COMMIT || super.mayCommitByCounting(entryTerm);
      }
    };
  }
}
