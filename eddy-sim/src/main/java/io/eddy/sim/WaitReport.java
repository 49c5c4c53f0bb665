package io.eddy.sim;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says what each host is waiting for. */
final class WaitReport {
  private static final int MAX_HOSTS = 50;
  private static final int MAX_LINES_PER_HOST = 12;

  /** The JDK, Eddy's futures, and the simulator's own way of waiting. */
  private static final Pattern PLUMBING =
      Pattern.compile(
          "(java|jdk|sun)\\..*|io\\.\\w+\\.util\\..*"
              + "|io\\.\\w+\\.sim\\.(Jdk|SimThread|Scheduler|Engine|\\w+Hooks)");

  private WaitReport() {}

  static String of(Collection<Host> hosts, Host test) {
    var text = new StringBuilder();
    hosts.stream().limit(MAX_HOSTS).forEach(host -> describe(host, text));
    if (hosts.size() > MAX_HOSTS)
      text.append("\n  and ").append(hosts.size() - MAX_HOSTS).append(" more hosts");
    if (!waitsOf(test.life()).isEmpty()) describe(test, text);
    return text.toString();
  }

  private static List<String> waitsOf(Life life) {
    return Stream.of(
            life.threads.stream()
                .filter(thread -> thread.runner == null)
                .map(thread -> thread + " waits" + place(thread)),
            life.runners.stream().map(Runner::waitsFor),
            life.sockets.stream().map(SimSocket::waitsFor))
        .flatMap(lines -> lines)
        .toList();
  }

  /** Where the program's own code waits, and for which thread. */
  static String place(SimThread thread) {
    return awaited(thread)
        + Arrays.stream(thread.virtual.getStackTrace())
            .filter(frame -> !PLUMBING.matcher(frame.getClassName()).matches())
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse(" for work");
  }

  private static String awaited(SimThread thread) {
    SimThread other = Deadlocks.awaitedBy(thread);
    if (other == null) return "";
    if (thread.isUpgradingLock) return " to write under a lock that it holds for reading";
    if (thread.joins != null) return " for the end of the " + other + " of " + other.home.host;
    return " for a lock that the %s of %s %s"
        .formatted(other, other.home.host, other.home.isOver() ? "held at its crash" : "holds");
  }

  private static void describe(Host host, StringBuilder text) {
    Life life = host.life();
    text.append("\n  ").append(host);
    if (life.isOver()) {
      text.append(" is down");
      return;
    }
    List<String> waits = waitsOf(life);
    text.append(life.isPaused() ? " is paused" : waits.isEmpty() ? " runs nothing" : ":");
    waits.stream().limit(MAX_LINES_PER_HOST).forEach(line -> text.append("\n    ").append(line));
    if (waits.size() > MAX_LINES_PER_HOST)
      text.append("\n    and ").append(waits.size() - MAX_LINES_PER_HOST).append(" more");
  }
}
