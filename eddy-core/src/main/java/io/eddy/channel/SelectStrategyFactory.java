package io.eddy.channel;

/** Makes one {@link SelectStrategy} for each loop. It runs on the thread that makes the group. */
@FunctionalInterface
public interface SelectStrategyFactory {
  SelectStrategy newSelectStrategy();
}
