package io.eddy.bootstrap;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.socket.nio.NioDomainSocketChannel;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.internal.socket.Connector;
import io.eddy.resolver.AddressResolverGroup;
import io.eddy.resolver.DefaultAddressResolverGroup;
import io.eddy.resolver.NoopAddressResolverGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Opens client connections. Configure it on one thread; then any may use it, and each {@code
 * connect} makes a new channel.
 *
 * {@snippet :
 * Channel client =
 *     new Bootstrap().group(group).handler(handler).connect("localhost", 8080).sync().channel();
 * client.writeAndFlush(Unpooled.copiedBuffer("hello\n", UTF_8));
 * }
 */
public class Bootstrap extends AbstractBootstrap<Bootstrap, Channel> {
  volatile @Nullable SocketAddress remoteAddress;
  volatile AddressResolverGroup<?> resolvers = DefaultAddressResolverGroup.INSTANCE;

  public Bootstrap() {}

  /**
   * Sets what looks host names up. Null restores the default, which asks the JDK on another thread.
   */
  public Bootstrap resolver(@Nullable AddressResolverGroup<?> resolvers) {
    this.resolvers = resolvers != null ? resolvers : DefaultAddressResolverGroup.INSTANCE;
    return this;
  }

  /** Passes host names to the pipeline unresolved, for a handler that sends them to a proxy. */
  public Bootstrap disableResolver() {
    return resolver(NoopAddressResolverGroup.INSTANCE);
  }

  /** Sets the address that {@link #connect()} uses. */
  public Bootstrap remoteAddress(@Nullable SocketAddress address) {
    remoteAddress = address;
    return this;
  }

  /** Sets the address that {@link #connect()} uses. */
  public Bootstrap remoteAddress(String host, int port) {
    return remoteAddress(InetSocketAddress.createUnresolved(host, port));
  }

  /** Sets the address that {@link #connect()} uses. */
  public Bootstrap remoteAddress(InetAddress host, int port) {
    return remoteAddress(new InetSocketAddress(host, port));
  }

  /** Connects to the remote address that was set. See {@link #connect(SocketAddress)}. */
  public ChannelFuture connect() {
    return connect(required(remoteAddress, "remoteAddress"));
  }

  /**
   * Like {@link #connect(SocketAddress)}. The name is looked up without blocking the caller or a
   * loop.
   */
  public ChannelFuture connect(String host, int port) {
    return connect(InetSocketAddress.createUnresolved(host, port));
  }

  /** Like {@link #connect(SocketAddress)}, with no lookup. */
  public ChannelFuture connect(InetAddress host, int port) {
    return connect(new InetSocketAddress(host, port));
  }

  /**
   * Makes a channel and connects it, without waiting. With the default resolver, each of a host's
   * addresses is tried in turn, within one {@link ChannelOption#CONNECT_TIMEOUT_MILLIS}. The future
   * has the channel. If it fails, because the host is unknown, refuses or times out, the channel is
   * closed.
   *
   * @throws IllegalStateException if the group or the handler is missing
   */
  public ChannelFuture connect(SocketAddress remote) {
    return connect(remote, localAddress);
  }

  /** Like {@link #connect(SocketAddress)}, from a local address, or from any if that is null. */
  public ChannelFuture connect(SocketAddress remote, @Nullable SocketAddress local) {
    requireNonNull(remote, "remoteAddress");
    AddressResolverGroup<?> chosen = resolvers;
    return new Opening(register(remote)) {
      @Override
      void operate() {
        if (local == null) connectFrom(null);
        else
          resolve(DefaultAddressResolverGroup.INSTANCE, local, own -> connectFrom(own.getFirst()));
      }

      private void connectFrom(@Nullable SocketAddress own) {
        resolve(
            chosen,
            remote,
            all -> {
              if (all.size() > 1) promise.channel().attr(Connector.ADDRESSES).set(all);
              promise.channel().connect(all.getFirst(), own, promise);
            });
      }
    }.start();
  }

  @Override
  Channel newDefaultChannel(boolean unix) {
    return unix ? new NioDomainSocketChannel() : new NioSocketChannel();
  }

  @Override
  public Bootstrap validate() {
    super.validate();
    required(handler, "handler");
    return this;
  }

  @Override
  public Bootstrap clone() {
    return super.clone();
  }

  /** A copy on another group. */
  public Bootstrap clone(EventLoopGroup otherGroup) {
    Bootstrap copy = clone();
    copy.group = requireNonNull(otherGroup, "group");
    return copy;
  }

  @Override
  public final BootstrapConfig config() {
    return new BootstrapConfig(this);
  }
}
