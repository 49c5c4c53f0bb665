package io.eddy.sim;

import io.eddy.internal.driver.Driver;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.Socket;
import java.io.IOException;
import java.net.SocketException;
import java.util.ArrayDeque;

/** One simulated loop's I/O. It never waits: the loop's {@link Runner} sleeps between turns. */
final class SimDriver implements Driver {
  final Runner runner;
  private final ArrayDeque<SimLink> ready = new ArrayDeque<>();
  private int links;
  private boolean delivering;

  SimDriver(Runner runner) {
    this.runner = runner;
  }

  @Override
  public Socket open(Socket.Kind kind) throws IOException {
    return switch (kind) {
      case TCP -> new TcpSocket(runner.life);
      case TCP_LISTENER -> new TcpListener(runner.life);
      case UDP, UDP_IPV4 -> new UdpSocket(runner.life, kind);
      case UNIX, UNIX_LISTENER ->
          throw new SocketException("Unix domain sockets are not simulated. Use TCP on localhost.");
    };
  }

  @Override
  public Link attach(Socket socket, Listener listener) {
    if (!(socket instanceof SimSocket simulated) || simulated.life != runner.life)
      throw new IllegalStateException("A socket cannot move to " + runner + " from another host");
    var link = new SimLink(this, simulated, listener);
    simulated.link = link;
    links++;
    return link;
  }

  void ready(SimLink link) {
    // A kernel reports ready sockets in no order that a program may rely on.
    if (!ready.isEmpty() && runner.engine.random.nextBoolean() && !delivering) ready.addFirst(link);
    else ready.addLast(link);
    runner.wake();
  }

  @Override
  public int await(long timeoutNanos) {
    return ready.size();
  }

  @Override
  public void deliver() {
    delivering = true;
    for (int left = ready.size(); left > 0 && !runner.life.isOver(); left--) {
      if (!ready.remove().deliver()) links--;
    }
    delivering = false;
  }

  @Override
  public void wakeup() {
    runner.wake();
  }

  @Override
  public String name() {
    return "simulated";
  }

  @Override
  public boolean isEmpty() {
    return links == 0;
  }

  @Override
  public void close() {}
}
