package io.eddy.util.concurrent;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Outlives its executors, so it tells its listeners on whichever thread is at hand. */
final class TerminationPromise extends DefaultPromise<Void>
    implements GenericFutureListener<Future<Object>> {
  private final EventExecutorGroup group;
  private final AtomicInteger running = new AtomicInteger();

  TerminationPromise(EventExecutorGroup group) {

    this.group = group;
    setUncancellable();
  }

  @Override
  EventExecutor completer() {
    Iterator<EventExecutor> members = group.iterator();
    return members.hasNext() ? members.next() : executor();
  }

  @Override
  protected void checkDeadLock() {
    for (EventExecutor member : group) {
      if (member.inEventLoop()) throw BlockingOperationException.onCurrentThread();
    }
  }

  /** Completes once all of these have terminated. */
  void follow(List<EventExecutor> members) {
    running.set(members.size());
    for (EventExecutor member : members) member.terminationFuture().addListener(this);
  }

  @Override
  public void operationComplete(Future<Object> member) {
    if (running.decrementAndGet() == 0) trySuccess(null);
  }
}
