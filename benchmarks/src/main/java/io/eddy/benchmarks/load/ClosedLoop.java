package io.eddy.benchmarks.load;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** A load in which each connection sends its next batch as soon as the last is answered. */
public final class ClosedLoop {
  /** Told when the part of a run that counts begins. */
  public interface Start {
    void reached() throws IOException;
  }

  private final InetSocketAddress server;
  private final Shape shape;
  private final List<Exchange> exchanges;

  public ClosedLoop(InetSocketAddress server, Shape shape) throws IOException {
    this.server = server;
    this.shape = shape;
    exchanges = shape.protocol() == Shape.Protocol.HTTP2 ? List.of() : Exchange.of(shape, server);
  }

  /** Runs on new connections, and returns the nanoseconds that each batch took. */
  public Histogram run(Duration duration) throws IOException {
    return run(duration, () -> {});
  }

  /** The same. TLS handshakes come before the start, unless they are what the load repeats. */
  public Histogram run(Duration duration, Start start) throws IOException {
    var run = new Run();
    try (var connections = new Connections(server, shape.tls(), scripts(), run::replied)) {
      boolean greets = shape.tls() && shape.protocol() != Shape.Protocol.CHURN;
      if (!greets) start.reached();
      List<Connection> all = connections.connectAll();
      if (greets) {
        run.ungreeted = all.size();
        for (Connection connection : all) connection.ask();
        while (run.ungreeted > 0) connections.poll();
        start.reached();
      }
      run.deadline = System.nanoTime() + duration.toNanos();
      for (Connection connection : all) run.ask(connection);
      while (run.finished < all.size()) connections.poll();
    }
    return run.latencies;
  }

  private List<? extends Script> scripts() {
    if (shape.protocol() != Shape.Protocol.HTTP2)
      return exchanges.stream().map(FixedScript::new).toList();
    return Stream.generate(() -> new Http2Script(shape)).limit(shape.connections()).toList();
  }

  private final class Run {
    final Histogram latencies = Connections.newHistogram();
    final long[] askedAt = new long[shape.connections()];
    long deadline;
    int ungreeted;
    int finished;

    void ask(Connection connection) throws IOException {
      askedAt[connection.index] = System.nanoTime();
      connection.ask();
    }

    void replied(Connection connection) throws IOException {
      if (ungreeted > 0) {
        ungreeted--;
        return;
      }
      long now = System.nanoTime();
      latencies.recordValue(now - askedAt[connection.index]);
      if (now - deadline >= 0) {
        finished++;
      } else {
        if (shape.protocol() == Shape.Protocol.CHURN) connection.connect();
        ask(connection);
      }
    }
  }
}
