package io.eddy.sim;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.driver.SocketSetting;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One end of a TCP connection, as a kernel keeps it. It outlives its close, to finish sending. */
final class TcpSocket extends SimSocket {
  private static final int MAX_SEGMENT = 16 << 10;

  /** How often a segment or a read is cut short, wherever the seed says. */
  private static final double SPLITS = 1.0 / 16;

  private final Bytes unsent = new Bytes();
  private final Bytes unread = new Bytes();
  private @Nullable Pipe pipe;
  private @Nullable TcpSocket peer;

  /** Where an incoming connection goes once its handshake is over. */
  private @Nullable TcpListener listener;

  /** Why the connection is broken. */
  private @Nullable String failure;

  /**
   * As on Linux, only one call gets the reason. Later sends find a broken pipe, and reads the end.
   */
  private boolean failureReported;

  private boolean established;
  private boolean outputEnded;
  private boolean isBlocked;
  private boolean finSent;
  private boolean finReceived;

  /** How many more bytes the peer has room for. */
  private int window;

  /** Room that the peer has not been told of. */
  private int freed;

  /** When probes of a closed window will have gone unanswered for too long. */
  private long givesUpAt = Agenda.NEVER;

  TcpSocket(Life life) {
    super(life, Kind.TCP);
  }

  // Opening

  @Override
  public boolean connect(SocketAddress address) throws IOException {
    InetSocketAddress to = inet(address);
    if (failsNow(life.host.connectFailures))
      throw new SocketException("Network is unreachable (simulated)");
    pipe = new Pipe(this, engine.network.route(life.host, to.getAddress()));
    local = sourceFor(to);
    remote = to;
    send(Segment.Type.SYN, receiveBuffer);
    return false;
  }

  @Override
  public void finishConnect() throws IOException {
    if (!established) throw new ConnectException(failure);
  }

  private @Nullable TcpListener wanted() {
    Ports ports = requireNonNull(pipe).route.to.life().tcpPorts;
    return ports.find(requireNonNull(remote), requireNonNull(local)) instanceof TcpListener found
        ? found
        : null;
  }

  /** A listener with a full backlog drops a request, and the sender tries again. */
  boolean isIgnored(Segment segment) {
    TcpListener found = segment.type == Segment.Type.SYN ? wanted() : null;
    return found != null && found.isFull();
  }

  /** Makes the other end, which only refuses if nothing listens. */
  private void reachServer(int offered) {
    Route route = requireNonNull(pipe).route;
    var server = new TcpSocket(route.to.life());
    server.pipe = new Pipe(server, route.back());
    server.peer = this;
    server.local = remote;
    server.remote = local;
    server.window = offered;
    peer = server;
    TcpListener found = wanted();
    if (found == null) {
      server.abort();
      return;
    }
    server.listener = found;
    server.receiveBuffer = found.receiveBuffer;
    server.send(Segment.Type.SYN_ACK, server.receiveBuffer);
  }

  // The network's side

  private void send(Segment.Type type, int room) {
    if (pipe != null && !life.isPowerless()) pipe.send(type, Segment.EMPTY, room);
  }

  /** One of this socket's segments has reached the other host. */
  void deliver(Segment segment) {
    if (segment.type == Segment.Type.SYN) reachServer(segment.window);
    else if (peer != null) peer.receive(segment);
  }

  private void receive(Segment segment) {
    if (segment.type == Segment.Type.RST) {
      fail(established ? "Connection reset" : "Connection refused");
    } else if (!retransmits() || (closed && (segment.type == Segment.Type.DATA || !established))) {
      fail("Connection reset");
      // Even after a loss of power, since a host that gets a packet has been restarted.
      requireNonNull(pipe).reset();
    } else {
      window += segment.window;
      switch (segment.type) {
        case SYN_ACK -> {
          established = true;
          send(Segment.Type.ACK, 0);
        }
        case ACK -> joinBacklog();
        case DATA -> unread.add(segment.bytes);
        case FIN -> finReceived = true;
        default -> transmit();
      }
      changed();
    }
  }

  private void joinBacklog() {
    established = true;
    TcpListener accepting = requireNonNull(listener);
    if (accepting.closed) abort();
    else accepting.offer(this);
  }

  private void transmit() {
    if (pipe == null || failure != null) return;
    while (unsent.size() > 0 && window > 0) {
      byte[] bytes =
          unsent.remove(maybeFewer(Math.min(unsent.size(), Math.min(window, MAX_SEGMENT))));
      window -= bytes.length;
      pipe.send(Segment.Type.DATA, bytes, 0);
    }
    probeWindow();
    if (unsent.size() == 0 && outputEnded && !finSent) {
      finSent = true;
      send(Segment.Type.FIN, 0);
    }
  }

  /**
   * TCP probes a closed window all along. Here that happens only once the peer is gone or out of
   * reach, so that a deadlock leaves nothing on the agenda, and is reported at once.
   */
  void probeWindow() {
    if (pipe == null || peer == null) return;
    if (isBlocked != (unsent.size() > 0)) {
      isBlocked = !isBlocked;
      if (isBlocked) engine.network.blocked.add(this);
      else engine.network.blocked.remove(this);
    }
    if (unsent.size() == 0 || !pipe.route.isSevered()) {
      givesUpAt = Agenda.NEVER;
      if (unsent.size() > 0 && peer.failure != null && pipe.isEmpty()) send(Segment.Type.WINDOW, 0);
    } else if (givesUpAt == Agenda.NEVER) {
      long patience = pipe.patience(false);
      givesUpAt = engine.agenda.timeAfter(patience);
      engine.agenda.after(
          patience,
          () -> {
            if (engine.now() == givesUpAt) timedOut();
          });
    }
  }

  private int maybeFewer(int count) {
    return count > 1 && engine.chance(SPLITS) ? engine.random.nextInt(1, count) : count;
  }

  boolean retransmits() {
    return failure == null && !life.isPowerless();
  }

  void timedOut() {
    fail("Connection timed out");
    if (peer != null) peer.probeWindow();
  }

  boolean isConnected() {
    return established && failure == null;
  }

  /** Breaks both ends, as a firewall that has forgotten the connection does. */
  void reset() {
    fail("Connection reset");
    if (peer != null) peer.fail("Connection reset");
  }

  private void fail(String reason) {
    if (failure != null) return;
    failure = reason;
    unsent.clear();
    engine.network.blocked.remove(this);
    if (!closed) engine.trace.exception(life.host, reason + ": " + remote, null);
    if (listener != null && !established) close(); // Nobody owns it yet.
    changed();
  }

  // The program's side

  @Override
  boolean isReadable() {
    return hasUnread() || finReceived || isBroken();
  }

  boolean hasUnread() {
    return unread.size() > 0;
  }

  boolean hasPeerEnded() {
    return finReceived;
  }

  boolean isBroken() {
    return established && failure != null;
  }

  @Override
  public long unsentBytes() {
    return pipe == null || failure != null ? 0 : unsent.size() + pipe.bytesInFlight();
  }

  private SocketException reportFailure() {
    failureReported = true;
    return new SocketException(failure);
  }

  /** As on Linux, room is reported late. */
  @Override
  boolean isWritable() {
    return failure != null || (established && sendBuffer - unsent.size() > sendBuffer / 3);
  }

  /** Returns the count, 0 if nothing is waiting, or -1 at the end of input. */
  int read(ByteBuffer into) throws IOException {
    if (unread.size() == 0) {
      if (finReceived || failureReported) return -1;
      if (failure != null) throw reportFailure();
      return 0;
    }
    int count = maybeFewer(Math.min(unread.size(), into.capacity()));
    unread.moveTo(into, count);
    free(count);
    return count;
  }

  private void free(int bytes) {
    freed += bytes;
    if (freed <= receiveBuffer / 4 || failure != null) return;
    send(Segment.Type.WINDOW, freed);
    freed = 0;
  }

  @Override
  public void set(SocketSetting setting, int value) {
    int before = receiveBuffer;
    super.set(setting, value);
    if (pipe != null) freed += receiveBuffer - before;
  }

  /** How many bytes a write would take. Throws if it would fail. */
  int room() throws IOException {
    if (failure != null && !failureReported) throw reportFailure();
    if (failure != null || outputEnded) throw new SocketException("Broken pipe");
    return Math.max(0, sendBuffer - unsent.size());
  }

  void write(byte[] bytes) {
    if (bytes.length == 0) return;
    engine.moments.reached(Moments.Moment.SEND, life.host);
    unsent.add(bytes);
    transmit();
  }

  @Override
  public void shutdownOutput() throws IOException {
    if (failure != null) throw new SocketException("Transport endpoint is not connected");
    outputEnded = true;
    transmit();
  }

  void abort() {
    set(SocketSetting.SO_LINGER, 0);
    close();
  }

  @Override
  void onClose() {
    if (failure != null) return;
    if (life.isPowerless()) {
      timedOut();
    } else if (!established || unread.size() > 0 || get(SocketSetting.SO_LINGER) == 0) {
      fail("Connection reset");
      if (peer != null) send(Segment.Type.RST, 0);
    } else {
      outputEnded = true;
      transmit();
    }
    unread.clear();
  }

  @Override
  String waitsFor() {
    if (pipe == null) return "TCP socket is not connected";
    String state;
    if (failure != null) state = "has failed: " + failure;
    else if (!established) state = "is connecting";
    else if (unsent.size() > 0) state = "waits for its peer to read " + unsent.size() + " bytes";
    else if (isReading()) state = "waits for input";
    else state = "is not reading, with " + unread.size() + " bytes unread";
    return "TCP " + local + " to " + remote + " " + state + (pipe.route.held ? " (held)" : "");
  }
}
