package io.eddy.sim;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.Membership;
import io.eddy.internal.driver.PacketSocket;
import io.eddy.internal.driver.Received;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.UnresolvedAddressException;
import java.util.ArrayDeque;
import java.util.Queue;

/** A UDP socket. Each datagram travels by itself, so jitter reorders them. */
final class UdpSocket extends SimSocket implements PacketSocket {
  private static final int MAX_PAYLOAD = 65_507;

  /** What a datagram takes of the receive buffer beyond its bytes, so that empty ones fill it. */
  private static final int OVERHEAD = 64;

  /** A link drops what would wait longer than this to leave, as a full router does. */
  private static final long MAX_QUEUE_NANOS = SECONDS.toNanos(1);

  private final Queue<Datagram> unread = new ArrayDeque<>();
  private int unreadBytes;
  private boolean refused;

  private final class Datagram extends Event {
    final Route route;
    final InetSocketAddress from;
    final InetSocketAddress to;
    final byte[] bytes;
    final long sentAt = engine.now();

    Datagram(Route route, InetSocketAddress from, InetSocketAddress to, byte[] bytes) {
      this.route = route;
      this.from = from;
      this.to = to;
      this.bytes = bytes;
    }

    void depart() {
      if (route.queueNanos() > MAX_QUEUE_NANOS)
        engine.trace.packet(route, sentAt, "UDP", bytes, false);
      else engine.agenda.schedule(this, route.transmit(bytes.length));
    }

    @Override
    void fire() {
      if (!route.holds(this))
        engine.trace.packet(route, sentAt, "UDP", bytes, !route.loses() && land());
    }

    private boolean land() {
      if (route.to.life().udpPorts.find(to, from) instanceof UdpSocket receiver
          && (receiver.remote == null || receiver.remote.equals(from))) return receiver.take(this);
      Route back = route.back();
      engine.agenda.after(
          back.transmit(0) - engine.now(),
          () -> {
            if (to.equals(remote) && !back.held && !back.loses()) refused = true;
            changed();
          });
      return false;
    }
  }

  UdpSocket(Life life, Kind kind) {
    super(life, kind);
  }

  void send(DatagramPacket packet) throws IOException {
    InetSocketAddress to = packet.recipient();
    if (to == null) to = requireNonNull(remote);
    if (to.isUnresolved()) throw new UnresolvedAddressException();
    if (packet.content().readableBytes() > MAX_PAYLOAD)
      throw new SocketException("Message too long");
    if (closed) throw new ClosedChannelException();
    reportRefusal();
    Route route = engine.network.route(life.host, to.getAddress());
    byte[] bytes = ByteBufUtil.getBytes(packet.content());
    engine.moments.reached(Moments.Moment.SEND, life.host);
    new Datagram(route, sourceFor(to), to, bytes).depart();
    if (route.repeats()) new Datagram(route, sourceFor(to), to, bytes).depart();
  }

  private boolean take(Datagram datagram) {
    if (unreadBytes >= receiveBuffer) return false;
    unread.add(datagram);
    unreadBytes += datagram.bytes.length + OVERHEAD;
    changed();
    return true;
  }

  private void reportRefusal() throws PortUnreachableException {
    if (!refused) return;
    refused = false;
    throw new PortUnreachableException("Connection refused");
  }

  void receive(Queue<DatagramPacket> into, int most) throws IOException {
    reportRefusal();
    while (into.size() < most && !unread.isEmpty()) {
      Datagram datagram = unread.remove();
      unreadBytes -= datagram.bytes.length + OVERHEAD;
      ByteBuf content = Received.copy(ByteBuffer.wrap(datagram.bytes), 0, datagram.bytes.length);
      into.add(new DatagramPacket(content, null, datagram.from));
    }
  }

  @Override
  public boolean connect(SocketAddress address) throws IOException {
    InetSocketAddress to = inet(address);
    engine.network.route(life.host, to.getAddress());
    local = sourceFor(to);
    remote = to;
    return true;
  }

  @Override
  public void disconnect() {
    remote = null;
  }

  @Override
  public void change(Membership membership) throws IOException {
    throw new SocketException(Network.NO_MULTICAST);
  }

  @Override
  boolean isReadable() {
    return refused || !unread.isEmpty();
  }

  @Override
  boolean isWritable() {
    return true;
  }

  @Override
  void onClose() {
    unread.clear();
  }

  @Override
  String waitsFor() {
    return "UDP " + local + (isReading() ? " waits for a datagram" : " is not reading");
  }
}
