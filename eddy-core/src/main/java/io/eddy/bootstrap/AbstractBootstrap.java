package io.eddy.bootstrap;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFactory;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.ReflectiveChannelFactory;
import io.eddy.channel.unix.DomainSocketAddress;
import io.eddy.resolver.DefaultAddressResolverGroup;
import io.eddy.util.AttributeKey;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * What servers and clients have in common. If a bind or a connect fails, its channel is closed.
 * Configure it on one thread; then any may use it.
 */
public abstract class AbstractBootstrap<B extends AbstractBootstrap<B, C>, C extends Channel>
    implements Cloneable {
  volatile @Nullable EventLoopGroup group;
  volatile @Nullable ChannelFactory<? extends C> channelFactory;
  volatile @Nullable SocketAddress localAddress;
  volatile @Nullable ChannelHandler handler;
  volatile ChannelSettings settings = ChannelSettings.NONE;

  AbstractBootstrap() {}

  /** The channel to make when no class or factory was given. It works on every driver. */
  abstract C newDefaultChannel(boolean unix);

  /** Prepares a channel that is about to be registered. */
  void prepare(Channel channel) {
    settings.applyTo(channel);
    if (handler != null) channel.pipeline().addLast(handler);
  }

  /** A live, read-only view of the settings. */
  public abstract AbstractBootstrapConfig<B, C> config();

  @SuppressWarnings("unchecked")
  private B self() {
    return (B) this;
  }

  /** Sets the loops that will serve the channels. It is required, and can be set only once. */
  public B group(EventLoopGroup group) {
    if (this.group != null) throw new IllegalStateException("group is set already");
    this.group = requireNonNull(group, "group");
    return self();
  }

  /**
   * Names the class of channel to make. Without it, that is TCP, or a Unix domain socket for such
   * an address. The group decides the driver, whatever class is named.
   */
  public B channel(Class<? extends C> type) {
    return channelFactory(new ReflectiveChannelFactory<C>(type));
  }

  /**
   * Like {@link #channel}, for channels that need arguments. Only one of the two can be set, once.
   */
  public B channelFactory(ChannelFactory<? extends C> factory) {
    if (channelFactory != null) throw new IllegalStateException("channelFactory is set already");
    channelFactory = requireNonNull(factory, "channelFactory");
    return self();
  }

  /**
   * Sets the address that {@link #bind()} uses, and that a client connects from. Null removes it.
   */
  public B localAddress(@Nullable SocketAddress address) {
    localAddress = address;
    return self();
  }

  /** Sets the local address to this port on every interface. */
  public B localAddress(int port) {
    return localAddress(new InetSocketAddress(port));
  }

  /** Sets the address that {@link #bind()} uses, and that a client connects from. */
  public B localAddress(String host, int port) {
    return localAddress(InetSocketAddress.createUnresolved(host, port));
  }

  /** Sets the address that {@link #bind()} uses, and that a client connects from. */
  public B localAddress(InetAddress host, int port) {
    return localAddress(new InetSocketAddress(host, port));
  }

  /**
   * Sets an option on each channel that is made: for a server, on the listener. A null value
   * removes the option. If the channel has no such option, a warning is logged.
   */
  public synchronized <T> B option(ChannelOption<T> option, @Nullable T value) {
    settings = settings.with(option, value);
    return self();
  }

  /** Sets an attribute on each channel that is made. A null value removes the attribute. */
  public synchronized <T> B attr(AttributeKey<T> key, @Nullable T value) {
    settings = settings.with(key, value);
    return self();
  }

  /**
   * Sets the handler of each channel that is made: for a server, of the listener. The same instance
   * is added to all of them, so it is usually a {@link ChannelInitializer}.
   */
  public B handler(ChannelHandler handler) {
    this.handler = requireNonNull(handler, "handler");
    return self();
  }

  /** Sets up each channel with a lambda. */
  public B handler(ChannelInitializer.Setup<Channel> setup) {
    return handler(ChannelInitializer.of(setup));
  }

  /** Throws {@link IllegalStateException}, naming the setting, if one that is needed is missing. */
  public B validate() {
    required(group, "group");
    return self();
  }

  static <T> T required(@Nullable T setting, String name) {
    if (setting == null) throw new IllegalStateException(name + " is not set");
    return setting;
  }

  /** Makes a channel and gives it to a loop, without binding or connecting it. */
  public ChannelFuture register() {
    return register(null);
  }

  final ChannelFuture register(@Nullable SocketAddress address) {
    validate();
    boolean unix =
        address instanceof UnixDomainSocketAddress || address instanceof DomainSocketAddress;
    C channel = null;
    try {
      channel = channelFactory != null ? channelFactory.newChannel() : newDefaultChannel(unix);
      prepare(channel);
    } catch (Throwable failure) {
      Channel unusable = channel != null ? channel : newDefaultChannel(unix);
      unusable.close();
      return unusable.newFailedFuture(failure);
    }
    return required(group, "group").register(channel);
  }

  /** Binds a new channel to the local address that was set. See {@link #bind(SocketAddress)}. */
  public ChannelFuture bind() {
    return bind(required(localAddress, "localAddress"));
  }

  /**
   * Binds a new channel to a port on every interface. Port 0 picks a free one, which the channel's
   * {@code localAddress()} then gives. See {@link #bind(SocketAddress)}.
   */
  public ChannelFuture bind(int port) {
    return bind(new InetSocketAddress(port));
  }

  /**
   * Like {@link #bind(SocketAddress)}. The name is looked up without blocking the caller or a loop.
   */
  public ChannelFuture bind(String host, int port) {
    return bind(InetSocketAddress.createUnresolved(host, port));
  }

  /** Like {@link #bind(SocketAddress)}, for one of this host's addresses. */
  public ChannelFuture bind(InetAddress host, int port) {
    return bind(new InetSocketAddress(host, port));
  }

  /**
   * Makes a channel and binds it, without waiting. The future has the channel. If it fails, as when
   * the port is taken, the channel is closed.
   *
   * @throws IllegalStateException if a required setting is missing
   */
  public ChannelFuture bind(SocketAddress address) {
    requireNonNull(address, "localAddress");
    return new Opening(register(address)) {
      @Override
      void operate() {
        if (!isName(address)) promise.channel().bind(address, promise);
        else
          resolve(
              DefaultAddressResolverGroup.INSTANCE,
              address,
              all -> promise.channel().bind(all.getFirst(), promise));
      }
    }.start();
  }

  /** A copy that can be configured separately. It shares the group and the handlers. */
  @Override
  @SuppressWarnings("unchecked")
  public B clone() {
    try {
      return (B) super.clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override
  public String toString() {
    return config().toString();
  }
}
