package io.eddy.util;

import io.eddy.util.internal.ThrowableUtil;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Tells a detector if an object becomes garbage while it is still open. */
final class LeakTracker<T> implements ResourceLeakTracker<T> {
  private static final Cleaner CLEANER = Cleaner.create();

  private final AtomicBoolean open = new AtomicBoolean(true);
  private final Cleaner.Cleanable registration;
  private volatile Throwable lastSeen = new Throwable("Created here");

  LeakTracker(T object, ResourceLeakDetector<T> detector) {
    registration =
        CLEANER.register(
            object,
            () -> {
              if (open.get()) detector.leaked(ThrowableUtil.stackTraceToString(lastSeen));
            });
  }

  @Override
  public void record() {
    lastSeen = new Throwable("Last seen here");
  }

  @Override
  public void record(@Nullable Object hint) {
    lastSeen =
        new Throwable(
            "Last seen here: "
                + (hint instanceof ResourceLeakHint own ? own.toHintString() : hint));
  }

  @Override
  public boolean close(T tracked) {
    try {
      return open.getAndSet(false);
    } finally {
      registration.clean();
      Reference.reachabilityFence(tracked);
    }
  }
}
