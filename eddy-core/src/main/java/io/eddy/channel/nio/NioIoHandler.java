package io.eddy.channel.nio;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.SelectStrategyFactory;
import io.eddy.internal.loop.LoopSettings;
import io.eddy.internal.loop.ReactorFactory;
import java.nio.channels.spi.SelectorProvider;

/** Chooses the JDK's selector for a {@link MultiThreadIoEventLoopGroup}. Any thread may call it. */
public final class NioIoHandler {
  private NioIoHandler() {}

  public static IoHandlerFactory newFactory() {
    return newFactory(SelectorProvider.provider());
  }

  public static IoHandlerFactory newFactory(SelectorProvider provider) {
    return newFactory(provider, DefaultSelectStrategyFactory.INSTANCE);
  }

  public static IoHandlerFactory newFactory(
      SelectorProvider provider, SelectStrategyFactory strategies) {
    requireNonNull(provider, "selectorProvider");
    return new ReactorFactory(
        (parent, threads, settings) -> new NioEventLoop(parent, threads, settings, provider),
        LoopSettings.of(strategies));
  }
}
