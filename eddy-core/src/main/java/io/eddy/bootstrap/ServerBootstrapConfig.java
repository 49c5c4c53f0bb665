package io.eddy.bootstrap;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.ServerChannel;
import io.eddy.util.AttributeKey;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A live, read-only view of a {@link ServerBootstrap}. Any thread may call it. */
public final class ServerBootstrapConfig
    extends AbstractBootstrapConfig<ServerBootstrap, ServerChannel> {
  ServerBootstrapConfig(ServerBootstrap bootstrap) {
    super(bootstrap);
  }

  public @Nullable EventLoopGroup childGroup() {
    return bootstrap.childGroup;
  }

  public @Nullable ChannelHandler childHandler() {
    return bootstrap.childHandler;
  }

  public boolean listenerPerLoop() {
    return bootstrap.listenerPerLoop;
  }

  public Map<ChannelOption<?>, Object> childOptions() {
    return bootstrap.childSettings.options();
  }

  public Map<AttributeKey<?>, Object> childAttrs() {
    return bootstrap.childSettings.attributes();
  }
}
