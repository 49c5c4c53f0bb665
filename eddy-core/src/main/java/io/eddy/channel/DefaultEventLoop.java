package io.eddy.channel;

import io.eddy.internal.loop.LoopSettings;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.ReactorFactory;
import io.eddy.internal.selector.SelectorDriver;
import io.eddy.util.concurrent.DefaultThreadFactory;
import io.eddy.util.concurrent.ThreadPerTaskExecutor;
import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A loop that needs no group, for tasks and for handlers that block, which is therefore not
 * reported. It serves channels on the selector. Any thread may call it.
 */
public class DefaultEventLoop extends Reactor {
  public DefaultEventLoop() {
    this((EventLoopGroup) null);
  }

  public DefaultEventLoop(ThreadFactory threads) {
    this(null, threads);
  }

  public DefaultEventLoop(Executor threadSource) {
    this(null, threadSource);
  }

  public DefaultEventLoop(@Nullable EventLoopGroup parent) {
    this(parent, new DefaultThreadFactory(DefaultEventLoop.class));
  }

  public DefaultEventLoop(@Nullable EventLoopGroup parent, ThreadFactory threads) {
    this(parent, new ThreadPerTaskExecutor(threads));
  }

  public DefaultEventLoop(@Nullable EventLoopGroup parent, Executor threadSource) {
    super(parent, threadSource, settings(), () -> new SelectorDriver(SelectorProvider.provider()));
  }

  private static LoopSettings settings() {
    var builder =
        EventLoopGroup.builder().transport(Transport.NIO).reportBlockedAfter(Duration.ZERO);
    return ((ReactorFactory) builder.loopFactory()).settings();
  }
}
