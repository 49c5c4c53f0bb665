package io.eddy.internal.flow;

import io.eddy.internal.loop.Reactor;

/** Marks writes that go to many channels: they pause no reader, and hold up no thread. */
public final class Broadcast {
  private static final ScopedValue<Boolean> RUNNING = ScopedValue.newInstance();

  private Broadcast() {}

  public static void run(Runnable writes) {
    Reactor loop = Reactor.current();
    ScopedValue.where(RUNNING, true).run(loop == null ? writes : () -> loop.apartFromRead(writes));
  }

  static boolean isRunning() {
    return RUNNING.isBound();
  }
}
