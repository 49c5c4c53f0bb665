package io.eddy.benchmarks.load;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** A load's connections. It polls and never sleeps, so that the server never pays to wake it. */
final class Connections implements Closeable {
  static final int PATIENCE_MILLIS = 10_000;

  private static final ThreadLocal<ByteBuffer> SCRATCH =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(256 << 10));

  interface Listener {
    void replied(Connection connection) throws IOException;
  }

  private final InetSocketAddress server;
  private final List<Exchange> exchanges;
  private final Listener listener;
  private final Selector selector = Selector.open();
  private final Consumer<SelectionKey> serve = this::serve;
  private final ByteBuffer scratch = SCRATCH.get().clear();
  private final MemorySegment scratchBytes = MemorySegment.ofBuffer(scratch);
  private long lastEventAt = System.nanoTime();

  Connections(InetSocketAddress server, List<Exchange> exchanges, Listener listener)
      throws IOException {
    this.server = server;
    this.exchanges = exchanges;
    this.listener = listener;
  }

  static Histogram newHistogram() {
    return new Histogram(HOURS.toNanos(1), 3);
  }

  Connection open(int index) throws IOException {
    return new Connection(index, exchanges.get(index), server, selector);
  }

  List<Connection> openAll() throws IOException {
    var all = new ArrayList<Connection>();
    while (all.size() < exchanges.size()) all.add(open(all.size()));
    return all;
  }

  void poll() throws IOException {
    try {
      if (selector.selectNow(serve) > 0) lastEventAt = System.nanoTime();
      else if (System.nanoTime() - lastEventAt > MILLISECONDS.toNanos(PATIENCE_MILLIS)) {
        throw new IOException("The server has not answered for " + PATIENCE_MILLIS + " ms");
      }
    } catch (UncheckedIOException failure) {
      throw requireNonNull(failure.getCause());
    }
  }

  private void serve(SelectionKey key) {
    var connection = (Connection) requireNonNull(key.attachment());
    try {
      if (key.isWritable()) connection.send();
      if (!key.isReadable()) return;
      int replies = connection.receive(scratch, scratchBytes);
      for (int i = 0; i < replies; i++) listener.replied(connection);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    try (selector) {
      for (SelectionKey key : selector.keys()) key.channel().close();
    }
  }
}
