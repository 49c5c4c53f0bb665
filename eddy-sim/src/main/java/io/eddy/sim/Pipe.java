package io.eddy.sim;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.internal.driver.SocketSetting;
import java.util.ArrayDeque;

/**
 * One direction of a TCP connection. Segments arrive in order, so one that is lost holds up the
 * rest until it has been sent again. The times are Linux's defaults.
 */
final class Pipe extends Event {
  private static final long FIRST_RETRY = MILLISECONDS.toNanos(200);
  private static final long FIRST_SYN_RETRY = SECONDS.toNanos(1);
  private static final long LONGEST_RETRY = SECONDS.toNanos(120);
  private static final long PATIENCE = SECONDS.toNanos(924);
  private static final long SYN_PATIENCE = SECONDS.toNanos(127);

  final Route route;
  private final TcpSocket sender;
  private final Engine engine;
  private final ArrayDeque<Segment> inFlight = new ArrayDeque<>(4);
  private int retries;
  private long failingSince;

  Pipe(TcpSocket sender, Route route) {
    this.sender = sender;
    this.route = route;
    engine = sender.engine;
  }

  boolean isEmpty() {
    return inFlight.isEmpty();
  }

  long bytesInFlight() {
    long bytes = 0;
    for (Segment segment : inFlight) bytes += segment.bytes.length;
    return bytes;
  }

  void send(Segment.Type type, byte[] bytes, int window) {
    var segment = new Segment(type, bytes, window);
    segment.sentAt = engine.now();
    segment.arrival = route.transmit(bytes.length);
    inFlight.add(segment);
    if (inFlight.size() == 1) engine.agenda.schedule(this, segment.arrival);
  }

  void reset() {
    if (inFlight.isEmpty() || inFlight.getLast().type != Segment.Type.RST)
      send(Segment.Type.RST, Segment.EMPTY, 0);
  }

  @Override
  void fire() {
    if (route.holds(this)) return;
    Segment segment = inFlight.element();
    if (route.loses() || sender.isIgnored(segment)) {
      lost(segment);
      return;
    }
    retries = 0;
    inFlight.remove();
    if (!inFlight.isEmpty()) engine.agenda.schedule(this, inFlight.element().arrival);
    if (segment.type != Segment.Type.WINDOW && segment.type != Segment.Type.ACK)
      engine.trace.packet(route, segment.sentAt, segment.type.name(), segment.bytes, true);
    sender.deliver(segment);
  }

  /** How long the sender goes on without an answer. */
  long patience(boolean opening) {
    long userTimeout = MILLISECONDS.toNanos(sender.get(SocketSetting.TCP_USER_TIMEOUT));
    return userTimeout > 0 ? userTimeout : opening ? SYN_PATIENCE : PATIENCE;
  }

  private void lost(Segment segment) {
    engine.trace.packet(route, segment.sentAt, segment.type.name(), segment.bytes, false);
    if (retries == 0) failingSince = engine.now();
    boolean opening = segment.type == Segment.Type.SYN;
    long left = failingSince + patience(opening) - engine.now();
    if (left <= 0 || !sender.retransmits()) {
      inFlight.clear();
      retries = 0;
      sender.timedOut();
      return;
    }
    long backOff = (opening ? FIRST_SYN_RETRY : FIRST_RETRY) << Math.min(retries++, 10);
    segment.sentAt = engine.now() + Math.min(left, Math.min(backOff, LONGEST_RETRY));
    engine.agenda.schedule(
        this, segment.sentAt + route.transmit(segment.bytes.length) - engine.now());
  }
}
