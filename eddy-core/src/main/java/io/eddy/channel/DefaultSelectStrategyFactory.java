package io.eddy.channel;

import io.eddy.util.IntSupplier;

/** Polls when tasks are waiting, and otherwise sleeps. Any thread may call it. */
public final class DefaultSelectStrategyFactory implements SelectStrategyFactory, SelectStrategy {
  public static final SelectStrategyFactory INSTANCE = new DefaultSelectStrategyFactory();

  private DefaultSelectStrategyFactory() {}

  @Override
  public SelectStrategy newSelectStrategy() {
    return this;
  }

  @Override
  public int calculateStrategy(IntSupplier poll, boolean hasTasks) throws Exception {
    return hasTasks ? poll.get() : SELECT;
  }
}
