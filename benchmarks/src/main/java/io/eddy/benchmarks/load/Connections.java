package io.eddy.benchmarks.load;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** A load's connections. It polls and never sleeps, so that the server never pays to wake it. */
final class Connections implements Closeable {
  static final int PATIENCE_MILLIS = 10_000;

  interface Listener {
    void replied(Connection connection) throws IOException;
  }

  private final Kernel kernel;
  private final MemorySegment scratch;
  private final List<Connection> all = new ArrayList<>();
  private final Listener listener;
  private long lastEventAt;

  Connections(
      InetSocketAddress server, boolean tls, List<? extends Script> scripts, Listener listener)
      throws IOException {
    this.listener = listener;
    kernel = new Kernel(server);
    scratch = kernel.allocate(256 << 10);
    for (Script script : scripts) {
      all.add(
          tls
              ? new TlsConnection(all.size(), script, kernel)
              : new PlainConnection(all.size(), script, kernel));
    }
  }

  static Histogram newHistogram() {
    return new Histogram(HOURS.toNanos(1), 3);
  }

  List<Connection> connectAll() throws IOException {
    for (Connection connection : all) connection.connect();
    lastEventAt = System.nanoTime();
    return all;
  }

  void poll() throws IOException {
    int events = kernel.poll();
    for (int event = 0; event < events; event++)
      serve(all.get(kernel.tag(event)), kernel.flags(event));
    if (events > 0) {
      lastEventAt = System.nanoTime();
    } else if (System.nanoTime() - lastEventAt > MILLISECONDS.toNanos(PATIENCE_MILLIS)) {
      throw new IOException("The server has not answered for " + PATIENCE_MILLIS + " ms");
    }
  }

  private void serve(Connection connection, int flags) throws IOException {
    if ((flags & Kernel.WRITABLE) != 0) connection.send();
    // An error or a hang-up shows in a read.
    if (flags == Kernel.WRITABLE) return;
    int replies = connection.receive(scratch);
    for (int i = 0; i < replies; i++) listener.replied(connection);
  }

  @Override
  public void close() throws IOException {
    try (kernel) {
      for (Connection connection : all) connection.close();
    }
  }
}
