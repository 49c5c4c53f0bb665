package io.eddy.bootstrap;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFactory;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.util.AttributeKey;
import java.net.SocketAddress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A live, read-only view of a bootstrap's settings. Any thread may call it. */
public abstract class AbstractBootstrapConfig<
    B extends AbstractBootstrap<B, C>, C extends Channel> {
  protected final B bootstrap;

  AbstractBootstrapConfig(B bootstrap) {
    this.bootstrap = bootstrap;
  }

  public final @Nullable EventLoopGroup group() {
    return bootstrap.group;
  }

  public final @Nullable ChannelFactory<? extends C> channelFactory() {
    return bootstrap.channelFactory;
  }

  public final @Nullable SocketAddress localAddress() {
    return bootstrap.localAddress;
  }

  public final @Nullable ChannelHandler handler() {
    return bootstrap.handler;
  }

  public final Map<ChannelOption<?>, Object> options() {
    return bootstrap.settings.options();
  }

  public final Map<AttributeKey<?>, Object> attrs() {
    return bootstrap.settings.attributes();
  }

  @Override
  public String toString() {
    return bootstrap.getClass().getSimpleName()
        + "(localAddress: "
        + localAddress()
        + ", options: "
        + options()
        + ", handler: "
        + handler()
        + ')';
  }
}
