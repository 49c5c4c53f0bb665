package io.eddy.internal.loop;

import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.util.concurrent.EventExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Lets a nested channel run on an {@code EmbeddedChannel}'s loop, which has no budget, joins no
 * flushes and never shuts down.
 */
public final class UnbudgetedLoop implements ChannelLoop {
  private static final Budget UNLIMITED = new Budget(Long.MAX_VALUE / 16);

  private final EventExecutor executor;
  private final Account account;
  private final LoopMeter meter;
  private @Nullable BaseChannel reader;

  public UnbudgetedLoop(EventExecutor executor) {
    this.executor = executor;
    account = new Account(executor, UNLIMITED);
    meter = new LoopMeter(executor.ticker());
  }

  @Override
  public EventExecutor executor() {
    return executor;
  }

  @Override
  public String name() {
    return executor.toString();
  }

  @Override
  public Account account() {
    return account;
  }

  @Override
  public LoopMeter meter() {
    return meter;
  }

  @Override
  public long turnTime() {
    return executor.ticker().nanoTime();
  }

  @Override
  public boolean isJoiningFlushes() {
    return false;
  }

  @Override
  public void beginBatch() {}

  @Override
  public void endBatch() {}

  @Override
  public void deferFlush(Runnable flush) {
    executor.execute(flush);
  }

  @Override
  public void flushDeferred() {}

  @Override
  public @Nullable BaseChannel reader() {
    return reader;
  }

  @Override
  public @Nullable BaseChannel swapReader(@Nullable BaseChannel next) {
    BaseChannel previous = reader;
    reader = next;
    return previous;
  }

  @Override
  public int admit(Resident resident) {
    return 0;
  }

  @Override
  public void dismiss(int slot) {}

  @Override
  public void departing(@Nullable BaseChannel channel) {}

  @Override
  public boolean isClosing() {
    return false;
  }

  @Override
  public void closingProgressed() {}
}
