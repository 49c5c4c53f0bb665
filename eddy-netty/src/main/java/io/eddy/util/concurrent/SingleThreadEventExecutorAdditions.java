package io.eddy.util.concurrent;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.util.internal.ThreadExecutorMap;

/** Makes the executor its thread's {@link ThreadExecutorMap#currentExecutor}. */
@AddsTo(SingleThreadEventExecutor.class)
final class SingleThreadEventExecutorAdditions {
  private SingleThreadEventExecutorAdditions() {}

  @Replaces
  void live() {
    ThreadExecutorMap.apply((Runnable) this::ownLive, (EventExecutor) (Object) this).run();
  }

  private native void ownLive();
}
