package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.AddressedEnvelope;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelMetadata;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.socket.DatagramChannel;
import io.eddy.channel.socket.DatagramChannelConfig;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.InternetProtocolFamily;
import io.eddy.channel.socket.SocketProtocolFamily;
import io.eddy.channel.unix.SegmentedDatagramPacket;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Membership;
import io.eddy.internal.driver.Membership.Change;
import io.eddy.internal.driver.PacketSocket;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.MessageOutbox;
import io.eddy.internal.flow.Outbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.NotYetConnectedException;
import org.jspecify.annotations.Nullable;

/** The UDP socket behind each driver's name for it. */
public abstract class UdpChannel extends SocketBase implements DatagramChannel {
  private static final ChannelMetadata METADATA = new ChannelMetadata(true);

  private static final class UdpConfig extends SocketConfig implements DatagramChannelConfig {
    UdpConfig(UdpChannel channel) {
      super(channel);
    }
  }

  private final Socket.Kind kind;
  private final UdpConfig config;
  private volatile @Nullable InetSocketAddress remote;

  @SuppressWarnings("this-escape")
  protected UdpChannel(@Nullable InternetProtocolFamily family) {
    super(null);
    kind = family == InternetProtocolFamily.IPv4 ? Socket.Kind.UDP_IPV4 : Socket.Kind.UDP;
    config = new UdpConfig(this);
  }

  protected static @Nullable InternetProtocolFamily ipVersionOf(
      @Nullable SocketProtocolFamily family) {
    if (family == null) return null;
    return switch (family) {
      case INET -> InternetProtocolFamily.IPv4;
      case INET6 -> InternetProtocolFamily.IPv6;
      case UNIX ->
          throw new IllegalArgumentException("UDP needs the family INET or INET6, not UNIX");
    };
  }

  @Override
  protected final Conduit newConduit() {
    return new PacketConduit();
  }

  private final class PacketConduit extends SocketConduit {
    private @Nullable DatagramSender sender;

    @Override
    void attached() {
      if (!isActive()
          && config.settings().get(ChannelOption.DATAGRAM_CHANNEL_ACTIVE_ON_REGISTRATION))
        accepted();
    }

    @Override
    public void received(Object message, boolean more) {
      var packet = (DatagramPacket) message;
      ByteBuf content = packet.content();
      reactor().meter().read(content.readableBytes());
      if (alloc() != content.alloc()) {
        try {
          content = alloc().ioBuffer(content.readableBytes()).writeBytes(content);
        } catch (Throwable fromAllocator) {
          pipeline().fireExceptionCaught(fromAllocator);
          return;
        } finally {
          packet.release();
        }
      }
      UdpChannel.this.received(new DatagramPacket(content, localAddress(), packet.sender()), more);
    }

    /** A datagram that waits keeps a whole block, which may be twice its size. */
    @Override
    public long inputBytes(Object message) {
      long[] kept = {0};
      BufferInternals.visitReadable(
          ((DatagramPacket) message).content(), (piece, _, _) -> kept[0] += piece.footprint());
      return kept[0];
    }

    /** The error concerns one datagram, such as an earlier one that met a closed port. */
    @Override
    public void inputEnded(@Nullable IOException failure) {
      Runnable resume = Flow.of(UdpChannel.this).pauseReads();
      pipeline().fireExceptionCaught(requireNonNull(failure));
      resume.run();
    }

    @Override
    public Object accept(Object message) throws IOException {
      DatagramPacket packet =
          switch (message) {
            case DatagramPacket whole -> whole;
            case ByteBuf content -> new DatagramPacket(content, null);
            case AddressedEnvelope<?, ?> envelope
                when envelope.content() instanceof ByteBuf content
                    && envelope.recipient() instanceof InetSocketAddress to ->
                new DatagramPacket(content, to);
            default -> throw unsupported(message, "DatagramPacket");
          };
      checkSendable(packet);
      if (local == null) bindSocket(new InetSocketAddress(0));
      ByteBuf content = packet.content();
      if (content.isDirect()) return packet;
      // The program may refill its array as soon as this returns.
      int length = content.readableBytes();
      ByteBuf copy =
          Unpooled.directBuffer(length).writeBytes(content, content.readerIndex(), length);
      packet.release();
      return packet instanceof SegmentedDatagramPacket segmented
          ? new SegmentedDatagramPacket(copy, segmented.segmentSize(), packet.recipient())
          : new DatagramPacket(copy, packet.recipient());
    }

    private void checkSendable(DatagramPacket packet) throws SocketException {
      InetSocketAddress to = packet.recipient();
      if (!isActive() || (to == null && remote == null)) throw new NotYetConnectedException();
      if (remote != null && to != null && !remote.equals(to))
        throw new IllegalArgumentException(
            UdpChannel.this + " is connected, and cannot send to " + to);
      int length = DatagramSender.datagramSize(packet);
      if (length >= PacketSocket.MAX_DATAGRAM)
        throw new SocketException("Message too long: " + length + " bytes do not fit a datagram");
    }

    @Override
    public boolean send(Outbox outbox) {
      if (sender == null) sender = new DatagramSender((PacketSocket) socket());
      Link own = requireNonNull(link);
      boolean full = sender.send((MessageOutbox) outbox, own, reactor().meter());
      if (full) own.awaitRoom();
      return full;
    }
  }

  @Override
  final Socket.Kind kind() {
    return kind;
  }

  @Override
  protected final SocketConfig options() {
    return config;
  }

  @Override
  protected final void doBind(SocketAddress address, ChannelPromise promise) throws IOException {
    checkUsable(address);
    bindSocket(address);
    bound(promise);
  }

  @Override
  protected final void doConnect(
      SocketAddress to, @Nullable SocketAddress from, ChannelPromise promise) throws IOException {
    checkUsable(to);
    if (remote != null) throw new AlreadyConnectedException();
    if (from != null) bindSocket(from);
    try {
      socket().connect(to);
    } catch (IOException failure) {
      promise.tryFailure(naming(to, failure));
      return;
    }
    remote = (InetSocketAddress) to;
    bound(promise);
  }

  @Override
  protected final void doDisconnect(ChannelPromise promise) throws IOException {
    if (remote != null && isOpen()) {
      flushNow();
      ((PacketSocket) socket()).disconnect();
      local = socket().localAddress();
    }
    remote = null;
    promise.trySuccess();
  }

  private void bound(ChannelPromise promise) {
    local = socket().localAddress();
    opened(promise);
  }

  @Override
  public final ChannelFuture joinGroup(
      InetAddress group, @Nullable NetworkInterface on, @Nullable InetAddress source) {
    return change(Change.JOIN, group, on, source, newPromise());
  }

  @Override
  public final ChannelFuture leaveGroup(
      InetAddress group, @Nullable NetworkInterface on, @Nullable InetAddress source) {
    return change(Change.LEAVE, group, on, source, newPromise());
  }

  @Override
  public final ChannelFuture block(
      InetAddress group, @Nullable NetworkInterface on, InetAddress source) {
    return change(Change.BLOCK, group, on, requireNonNull(source, "source"), newPromise());
  }

  private ChannelFuture change(
      Change change,
      InetAddress group,
      @Nullable NetworkInterface on,
      @Nullable InetAddress source,
      ChannelPromise promise) {
    if (!inLoop()) {
      if (!later(() -> change(change, group, on, source, promise))) promise.tryFailure(loopEnded());
      return promise;
    }
    try {
      if (!isOpen()) throw closedException();
      if (!group.isMulticastAddress())
        throw new IllegalArgumentException(group + " is not a multicast address");
      ((PacketSocket) socket())
          .change(new Membership(change, group, on != null ? on : defaultInterface(), source));
      promise.trySuccess();
    } catch (IOException | RuntimeException failure) {
      promise.tryFailure(failure);
    }
    return promise;
  }

  private NetworkInterface defaultInterface() throws IOException {
    NetworkInterface chosen = config.getNetworkInterface();
    InetSocketAddress bound = localAddress();
    if (chosen == null && bound != null)
      chosen = NetworkInterface.getByInetAddress(bound.getAddress());
    if (chosen == null)
      throw new IllegalStateException(
          this + " has no interface for multicast. Name one, or set IP_MULTICAST_IF.");
    return chosen;
  }

  @Override
  public final boolean isConnected() {
    return remote != null && isActive();
  }

  @Override
  public final ChannelMetadata metadata() {
    return METADATA;
  }

  @Override
  public DatagramChannelConfig config() {
    return config;
  }

  @Override
  public @Nullable InetSocketAddress localAddress() {
    return (InetSocketAddress) local;
  }

  @Override
  public @Nullable InetSocketAddress remoteAddress() {
    return remote;
  }
}
