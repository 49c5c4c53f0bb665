package io.eddy.benchmarks.load;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/**
 * A load that sends on a fixed schedule, to each connection in turn, whether or not replies come. A
 * latency runs from when its request was due, so a stall at either end counts against every request
 * that it delays: there is no coordinated omission.
 */
public final class OpenLoop {
  /**
   * Nanoseconds for each request, from when it was due.
   *
   * @param sendDelays until it was sent: the part of a latency that is not the server's doing
   */
  public record Result(Histogram latencies, Histogram sendDelays) {}

  private final InetSocketAddress server;
  private final List<Exchange> exchanges;
  private final double intervalNanos;
  private final LongSupplier clock;

  public OpenLoop(InetSocketAddress server, Shape shape, int perSecond, LongSupplier nanoClock)
      throws IOException {
    if (shape.tls()) throw new IllegalArgumentException("An open loop has no TLS");
    this.server = server;
    exchanges = Exchange.of(shape, server);
    intervalNanos = 1e9 / perSecond;
    clock = nanoClock;
  }

  /** Runs on new connections. */
  public Result run(long requests) throws IOException {
    var run = new Run();
    List<FixedScript> scripts = exchanges.stream().map(FixedScript::new).toList();
    try (var connections = new Connections(server, false, scripts, run::replied)) {
      List<Connection> all = connections.connectAll();
      // One untimed exchange on each keeps the cost of accepting out of the tail.
      for (Connection connection : all) connection.ask();
      while (run.greeted < all.size()) connections.poll();

      run.start = clock.getAsLong();
      for (long sent = 0; run.latencies.getTotalCount() < requests; connections.poll()) {
        long delay = run.nanosSinceDue(sent);
        if (sent == requests || delay < 0) continue;
        all.get((int) (sent++ % all.size())).ask();
        run.sendDelays.recordValue(delay);
      }
    }
    return new Result(run.latencies, run.sendDelays);
  }

  private final class Run {
    final Histogram latencies = Connections.newHistogram();
    final Histogram sendDelays = Connections.newHistogram();
    final long[] answered = new long[exchanges.size()];
    int greeted;
    long start;

    long nanosSinceDue(long request) {
      return clock.getAsLong() - start - (long) (request * intervalNanos);
    }

    void replied(Connection connection) {
      if (greeted < answered.length) {
        greeted++;
        return;
      }
      // A connection's replies come in order, so their count tells which request this answers.
      long request = answered[connection.index]++ * answered.length + connection.index;
      latencies.recordValue(nanosSinceDue(request));
    }
  }
}
