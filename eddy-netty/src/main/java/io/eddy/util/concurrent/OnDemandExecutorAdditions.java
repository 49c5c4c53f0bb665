package io.eddy.util.concurrent;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.util.internal.ThreadExecutorMap;

/** Makes the executor its thread's {@link ThreadExecutorMap#currentExecutor}. */
@AddsTo(OnDemandExecutor.class)
final class OnDemandExecutorAdditions {
  private OnDemandExecutorAdditions() {}

  @Replaces
  void run() {
    ThreadExecutorMap.apply((Runnable) this::ownRun, (EventExecutor) (Object) this).run();
  }

  private native void ownRun();
}
