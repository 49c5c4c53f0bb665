package io.eddy.cli.top;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a JVM recording, by a chain of short recordings. Should this process be killed, the last
 * one runs out and discards itself.
 */
final class Lease implements AutoCloseable {
  private static final Duration TERM = Duration.ofSeconds(30);
  private static final Duration RENEWAL = Duration.ofSeconds(18);
  private static final Pattern REPOSITORY = Pattern.compile("Repository path: (.+)");

  private final Jvm jvm;
  private final List<String> events;

  // Guarded by this, because a shutdown hook closes it.
  private final Deque<String> recordings = new ArrayDeque<>();
  private long renewedAt;
  private boolean closed;

  Lease(Jvm jvm, List<String> events) {
    this.jvm = jvm;
    this.events = events;
  }

  /** Also makes the recorder begin a new chunk. */
  synchronized void renew() throws IOException {
    if (closed) return;
    renewedAt = System.nanoTime();
    String name = "eddy-top-" + UUID.randomUUID();
    List<String> start = new ArrayList<>(List.of("JFR.start", "name=" + name, "settings=none"));
    start.add("duration=" + TERM.toSeconds() + 's');
    // With no file named, one that runs out would be dumped in the JVM's working directory.
    start.add("filename=" + ProcessBuilder.Redirect.DISCARD.file());
    for (String event : events) start.add('+' + event + "#enabled=true");
    recordings.add(name); // First, as Ctrl-C may end jcmd after the JVM has obeyed it.
    String answer = jvm.command(start.toArray(String[]::new));
    if (!answer.contains("Started recording"))
      throw new IOException(
          "JVM " + jvm.pid() + " cannot record: " + answer.strip().replace('\n', ' '));
    stopAllBut(1);
  }

  synchronized boolean isDue() {
    return System.nanoTime() - renewedAt > RENEWAL.toNanos();
  }

  /** The directory in which the recorder writes. */
  Path repository() throws IOException {
    Matcher path = REPOSITORY.matcher(jvm.command("JFR.configure"));
    if (!path.find()) throw new IOException("JVM " + jvm.pid() + " has no recorder repository");
    return jvm.directory(path.group(1));
  }

  private void stopAllBut(int newest) throws IOException {
    while (recordings.size() > newest) {
      jvm.command("JFR.stop", "name=" + recordings.element());
      recordings.remove();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      stopAllBut(0);
    } catch (IOException _) {
      recordings.clear(); // They have ended with the JVM, or will run out.
    }
  }
}
