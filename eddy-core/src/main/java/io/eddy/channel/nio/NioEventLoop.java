package io.eddy.channel.nio;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelException;
import io.eddy.channel.IoEventLoopGroup;
import io.eddy.internal.loop.LoopSettings;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.selector.SelectorDriver;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.spi.SelectorProvider;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * A loop on the JDK's selector. Its timers are good to about a millisecond. Any thread may call it.
 */
public final class NioEventLoop extends Reactor {
  private final SelectorProvider provider;

  // The loop owns these.
  private final List<NioTaskRegistration<?>> registrations = new ArrayList<>();
  private int sizeAfterSweep;

  NioEventLoop(
      IoEventLoopGroup parent,
      Executor threadSource,
      LoopSettings settings,
      SelectorProvider provider) {
    super(parent, threadSource, settings, () -> new SelectorDriver(provider));
    this.provider = provider;
  }

  SelectorDriver selector() {
    return (SelectorDriver) driver();
  }

  public SelectorProvider selectorProvider() {
    return provider;
  }

  /**
   * Watches a non-blocking channel that stays the caller's to close. A thread other than this loop
   * waits until that is done.
   */
  @SuppressWarnings("unchecked")
  public void register(SelectableChannel channel, int interestOps, NioTask<?> task) {
    requireNonNull(task, "task");
    if (interestOps == 0 || (interestOps & ~channel.validOps()) != 0) {
      throw new IllegalArgumentException(
          "interestOps: " + interestOps + " (expected: some of " + channel.validOps() + ')');
    }
    if (!inEventLoop()) {
      submit(() -> register(channel, interestOps, task)).syncUninterruptibly();
      return;
    }
    if (isClosing()) throw new IllegalStateException(this + " is shutting down");
    try {
      registrations.add(
          new NioTaskRegistration<>(this, channel, interestOps, (NioTask<SelectableChannel>) task));
    } catch (IOException failure) {
      throw new ChannelException("Could not register " + channel, failure);
    }
    if (registrations.size() > 2 * sizeAfterSweep) sweep();
  }

  /** A selector does not report a key that was cancelled, or a channel closed, outside its task. */
  private void sweep() {
    List<NioTaskRegistration<?>> dead =
        registrations.stream().filter(NioTaskRegistration::isDead).toList();
    registrations.removeAll(new HashSet<>(dead));
    sizeAfterSweep = registrations.size();
    dead.forEach(NioTaskRegistration::abort);
  }

  /** Has the loop move every registration to a new selector. */
  public void rebuildSelector() {
    runOnOwnThread(() -> {
      try {
        selector().rebuild();
      } catch (IOException failure) {
        throw new ChannelException("Could not open a new selector, so the old one stays", failure);
      }
    });
  }
}
