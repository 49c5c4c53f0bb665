package io.eddy.util.concurrent;

import java.util.concurrent.atomic.AtomicInteger;

/** Chooses executors in turn. Any thread may call it. */
public final class DefaultEventExecutorChooserFactory implements EventExecutorChooserFactory {
  public static final DefaultEventExecutorChooserFactory INSTANCE =
      new DefaultEventExecutorChooserFactory();

  private DefaultEventExecutorChooserFactory() {}

  @Override
  public EventExecutorChooser newChooser(EventExecutor[] executors) {
    return new RoundRobin(executors.clone());
  }

  private static final class RoundRobin implements EventExecutorChooser {
    private final EventExecutor[] executors;

    /** An index and not a count, so there is nothing to overflow. */
    private final AtomicInteger upcoming = new AtomicInteger();

    RoundRobin(EventExecutor[] executors) {
      this.executors = executors;
    }

    @Override
    public EventExecutor next() {
      while (true) {
        int index = upcoming.get();
        if (upcoming.compareAndSet(index, (index + 1) % executors.length)) return executors[index];
      }
    }
  }
}
