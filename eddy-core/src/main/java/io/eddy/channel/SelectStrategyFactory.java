package io.eddy.channel;

/** Makes one {@link SelectStrategy} for each loop. It runs on the thread that makes the group. */
@FunctionalInterface
public interface SelectStrategyFactory {
  /** Called once for each loop, as the loop is made. */
  SelectStrategy newSelectStrategy();
}
