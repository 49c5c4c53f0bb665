package io.eddy.bootstrap;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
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

/** Opens client connections. Configure it on one thread; then any may use it. */
public class Bootstrap extends AbstractBootstrap<Bootstrap, Channel> {
  volatile @Nullable SocketAddress remoteAddress;
  volatile AddressResolverGroup<?> resolvers = DefaultAddressResolverGroup.INSTANCE;

  public Bootstrap() {}

  /** Null restores the default, which asks the JDK on another thread. */
  public Bootstrap resolver(@Nullable AddressResolverGroup<?> resolvers) {
    this.resolvers = resolvers != null ? resolvers : DefaultAddressResolverGroup.INSTANCE;
    return this;
  }

  public Bootstrap disableResolver() {
    return resolver(NoopAddressResolverGroup.INSTANCE);
  }

  public Bootstrap remoteAddress(@Nullable SocketAddress address) {
    remoteAddress = address;
    return this;
  }

  public Bootstrap remoteAddress(String host, int port) {
    return remoteAddress(InetSocketAddress.createUnresolved(host, port));
  }

  public Bootstrap remoteAddress(InetAddress host, int port) {
    return remoteAddress(new InetSocketAddress(host, port));
  }

  public ChannelFuture connect() {
    return connect(required(remoteAddress, "remoteAddress"));
  }

  public ChannelFuture connect(String host, int port) {
    return connect(InetSocketAddress.createUnresolved(host, port));
  }

  public ChannelFuture connect(InetAddress host, int port) {
    return connect(new InetSocketAddress(host, port));
  }

  public ChannelFuture connect(SocketAddress remote) {
    return connect(remote, localAddress);
  }

  /** Tries each address of the host in turn, sharing the connect timeout between them. */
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
