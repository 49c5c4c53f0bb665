package io.eddy.internal.loop;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.channel.SelectStrategyFactory;
import io.eddy.util.internal.SystemPropertyUtil;

/** Reads {@code io.netty.eventLoop.maxPendingTasks}. */
@AddsTo(LoopSettings.class)
final class LoopSettingsAdditions {
  private LoopSettingsAdditions() {}

  @Replaces
  public static LoopSettings of(SelectStrategyFactory strategies) {
    LoopSettings own = ownOf(strategies);
    int most =
        SystemPropertyUtil.getInt("io.netty.eventLoop.maxPendingTasks", own.maxPendingTasks());
    return new LoopSettings(
        strategies,
        Math.max(1, most),
        own.whenFull(),
        own.ticker(),
        own.budget(),
        own.blockedNanos());
  }

  private static native LoopSettings ownOf(SelectStrategyFactory strategies);
}
