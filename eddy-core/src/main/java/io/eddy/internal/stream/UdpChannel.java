package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.AddressedEnvelope;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelMetadata;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.socket.DatagramChannel;
import io.eddy.channel.socket.DatagramChannelConfig;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.InternetProtocolFamily;
import io.eddy.internal.driver.Membership;
import io.eddy.internal.driver.Membership.Change;
import io.eddy.internal.driver.PacketSocket;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.loop.WriteBudget;
import io.eddy.monitor.Incident;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.Future;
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
public abstract class UdpChannel extends WritingChannel implements DatagramChannel {
  private static final ChannelMetadata METADATA = new ChannelMetadata(true);

  private static final class UdpConfig extends SocketConfig implements DatagramChannelConfig {
    UdpConfig(UdpChannel channel) {
      super(channel);
    }
  }

  private final Socket.Kind kind;
  private final UdpConfig config;
  private final PacketOutbox outbox;
  private final Intake packets;
  private volatile @Nullable InetSocketAddress remote;
  private @Nullable Future<?> closeTimer;

  @SuppressWarnings("this-escape")
  protected UdpChannel(@Nullable InternetProtocolFamily family) {
    super(null);
    kind = family == InternetProtocolFamily.IPv4 ? Socket.Kind.UDP_IPV4 : Socket.Kind.UDP;
    config = new UdpConfig(this);
    outbox = new PacketOutbox(this);
    packets = new Packets();
  }

  private final class Packets extends Intake {
    Packets() {
      super(UdpChannel.this);
    }

    @Override
    void deliver(Object message) {
      var packet = (DatagramPacket) message;
      ByteBuf content = packet.content();
      noteInput(content.readableBytes());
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
      pipeline().fireChannelRead(new DatagramPacket(content, localAddress(), packet.sender()));
    }

    @Override
    void drop(Object message) {
      ReferenceCountUtil.release(message);
    }

    /** The error concerns one datagram, such as an earlier one that met a closed port. */
    @Override
    void deliverEnd(@Nullable IOException failure) {
      restart();
      pipeline().fireExceptionCaught(requireNonNull(failure));
    }

    @Override
    void afterHandlers() {
      pauseBehindQueue();
    }

    @Override
    public void writable() {
      outbox.sendNow();
    }

    @Override
    public WriteBudget.Debtor debtor() {
      return backlog;
    }
  }

  /** No peer can stall a UDP queue, so this pause always ends. */
  private void pauseBehindQueue() {
    boolean full = backlog.heldBytes() > settings().readPauseBytes;
    if (full) packets.reportPause(Incident.ReadPaused.Pile.OWN_WRITES);
    packets.pause(full);
    if (full) flushSoon();
  }

  @Override
  final Socket.Kind kind() {
    return kind;
  }

  @Override
  final SocketConfig options() {
    return config;
  }

  @Override
  final Intake intake() {
    return packets;
  }

  @Override
  protected final void doRegister() throws IOException {
    super.doRegister();
    if (!outbox.isEmpty()) outbox.defer();
  }

  @Override
  protected final void doBind(SocketAddress address, ChannelPromise promise) throws IOException {
    checkUsable(address);
    bindSocket(address);
    opened(promise);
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
    opened(promise);
  }

  @Override
  protected final void doDisconnect(ChannelPromise promise) throws IOException {
    if (remote != null && isOpen()) {
      outbox.flushNow();
      ((PacketSocket) socket()).disconnect();
      local = socket().localAddress();
    }
    remote = null;
    promise.trySuccess();
  }

  private void opened(ChannelPromise promise) {
    local = socket().localAddress();
    if (!isActive()) activate();
    promise.trySuccess();
    announceActive();
    packets.update();
  }

  @Override
  protected final void doWrite(Object message, ChannelPromise promise) {
    DatagramPacket packet =
        switch (message) {
          case DatagramPacket whole -> whole;
          case ByteBuf content -> new DatagramPacket(content, null);
          case AddressedEnvelope<?, ?> envelope
              when envelope.content() instanceof ByteBuf content
                  && envelope.recipient() instanceof InetSocketAddress to ->
              new DatagramPacket(content, to);
          default -> null;
        };
    if (backlog.isShut()) refuse(message, promise, whyShut());
    else if (packet == null) refuse(message, promise, unsupported(message, "DatagramPacket"));
    else if (!isActive() || (packet.recipient() == null && remote == null))
      refuse(message, promise, new NotYetConnectedException());
    else if (remote != null && packet.recipient() != null && !remote.equals(packet.recipient())) {
      refuse(
          message,
          promise,
          new IllegalArgumentException(
              this + " is connected, and cannot send to " + packet.recipient()));
    } else if (packet.content().readableBytes() >= PacketSocket.MAX_DATAGRAM) {
      refuse(
          message,
          promise,
          new SocketException(
              "Message too long: "
                  + packet.content().readableBytes()
                  + " bytes do not fit a datagram"));
    } else if (promise.setUncancellable()) outbox.write(packet, promise);
    else packet.release();
  }

  @Override
  protected final void doFlush() {
    outbox.flush();
  }

  @Override
  final void settleSoon() {
    outbox.defer();
  }

  @Override
  final void flushNow() {
    outbox.flushNow();
  }

  @Override
  protected final void completeFlushes() {
    outbox.sendNow();
    outbox.tellEnded();
  }

  @Override
  final long unsharedCharge() {
    return outbox.unsharedCharge();
  }

  @Override
  final void dropBytes() {
    outbox.drop(whyShut());
  }

  @Override
  final void arrive(TransitWrite write) {
    write.perform();
    if (!backlog.isWritable()) outbox.defer();
  }

  final void outboxShrank() {
    if (backlog.heldBytes() <= settings().readPauseBytes / 2) packets.pause(false);
    if (phase() == Phase.CLOSING && outbox.isEmpty()) letGo();
  }

  @Override
  protected final void doClose() {
    backlog.shut();
    packets.discard();
    if (link == null) {
      abort(closedException());
      return;
    }
    closeTimer =
        reactor()
            .schedule(
                () -> abort(closedException()),
                settings().nanos(ChannelOption.CLOSE_TIMEOUT_MILLIS),
                NANOSECONDS);
    outbox.flushNow();
  }

  @Override
  final void abort(Throwable cause) {
    if (isOpen()) beginAbort();
    backlog.shut();
    outbox.drop(cause);
    outbox.tellEnded();
    letGo();
  }

  private void letGo() {
    if (closeTimer != null) closeTimer.cancel(false);
    closeAndAwaitRelease();
  }

  @Override
  protected final void doAbandon() {
    backlog.shut();
    super.doAbandon();
    if (outbox.isEmpty()) return;
    outbox.drop(closedException());
    outbox.tellEnded();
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
