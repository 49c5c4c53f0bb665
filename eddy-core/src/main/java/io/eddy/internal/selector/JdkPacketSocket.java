package io.eddy.internal.selector;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.Membership;
import io.eddy.internal.driver.PacketSocket;
import io.eddy.internal.driver.Received;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.MembershipKey;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A UDP socket of the JDK's. */
final class JdkPacketSocket extends JdkSocket implements PacketSocket {
  private final DatagramChannel udp;
  private final Map<Membership, MembershipKey> groups = new HashMap<>();

  JdkPacketSocket(DatagramChannel udp) {
    super(udp);
    this.udp = udp;
  }

  /** Null if none is waiting. */
  @Nullable DatagramPacket receive(ByteBuffer scratch) throws IOException {
    var sender = (InetSocketAddress) udp.receive(scratch);
    return sender == null
        ? null
        : new DatagramPacket(Received.copy(scratch, 0, scratch.position()), null, sender);
  }

  /** Returns false if the kernel has no room. */
  boolean send(DatagramPacket packet, ByteBuffer scratch) throws IOException {
    ByteBuf content = packet.content();
    if (!content.isReadable() && udp.isConnected())
      throw new IOException(
          "The JDK cannot send an empty datagram on a connected channel. Disconnect it, or use epoll or io_uring.");
    content.getBytes(content.readerIndex(), scratch.limit(content.readableBytes()));
    InetSocketAddress recipient = packet.recipient();
    if (recipient == null) udp.write(scratch.flip());
    else udp.send(scratch.flip(), recipient);
    return !scratch.hasRemaining();
  }

  @Override
  public boolean connect(SocketAddress remote) throws IOException {
    udp.connect(remote);
    return true;
  }

  @Override
  public void disconnect() throws IOException {
    udp.disconnect();
  }

  @Override
  public void change(Membership membership) throws IOException {
    InetAddress source = membership.source();
    boolean blocking = membership.change() == Membership.Change.BLOCK;
    var joined =
        new Membership(
            Membership.Change.JOIN, membership.group(), membership.on(), blocking ? null : source);
    if (membership.equals(joined)) {
      groups.put(
          joined,
          source == null
              ? udp.join(joined.group(), joined.on())
              : udp.join(joined.group(), joined.on(), source));
      return;
    }
    MembershipKey key = blocking ? groups.get(joined) : groups.remove(joined);
    if (key == null) throw new SocketException("Not a member of " + joined.group());
    if (blocking) key.block(source);
    else key.drop();
  }
}
