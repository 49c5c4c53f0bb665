package io.eddy.util.concurrent;

import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Log;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A promise whose listeners hear of its progress, on its executor. Any thread may call it. */
public class DefaultProgressivePromise<V> extends DefaultPromise<V>
    implements ProgressivePromise<V> {
  private static final Log LOG = new Log(DefaultProgressivePromise.class);

  public DefaultProgressivePromise(EventExecutor executor) {
    super(executor);
  }

  /** For subclasses that find their executor later. */
  protected DefaultProgressivePromise() {}

  @Override
  public ProgressivePromise<V> setProgress(long progress, long total) {
    if (!isWithin(progress, total))
      throw new IllegalArgumentException(
          "A progress of " + progress + " is not within a total of " + total);
    if (!report(progress, total)) throw new IllegalStateException("Already complete: " + this);
    return this;
  }

  @Override
  public boolean tryProgress(long progress, long total) {
    return isWithin(progress, total) && report(progress, total);
  }

  private static boolean isWithin(long progress, long total) {
    return progress >= 0 && (total < 0 || progress <= total);
  }

  private boolean report(long progress, long total) {
    if (isDone()) return false;
    List<GenericFutureListener<?>> listeners = currentListeners();
    if (listeners.isEmpty()) return true;
    Essential tell = () -> tell(listeners, progress, Math.max(total, -1));
    if (executor().inEventLoop() || !Essential.offer(executor(), tell)) tell.run();
    return true;
  }

  @SuppressWarnings("unchecked")
  private void tell(List<GenericFutureListener<?>> listeners, long progress, long total) {
    for (GenericFutureListener<?> listener : listeners) {
      if (!(listener instanceof GenericProgressiveFutureListener<?>)) continue;
      try {
        ((GenericProgressiveFutureListener<ProgressiveFuture<V>>) listener)
            .operationProgressed(this, progress, total);
      } catch (Throwable failure) {
        LOG.warn("The listener " + listener.getClass().getName() + " threw", failure);
      }
    }
  }

  @Override
  public ProgressivePromise<V> setSuccess(@Nullable V result) {
    super.setSuccess(result);
    return this;
  }

  @Override
  public ProgressivePromise<V> setFailure(Throwable cause) {
    super.setFailure(cause);
    return this;
  }

  @Override
  public ProgressivePromise<V> addListener(
      GenericFutureListener<? extends Future<? super V>> listener) {
    super.addListener(listener);
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public ProgressivePromise<V> addListeners(
      GenericFutureListener<? extends Future<? super V>>... listeners) {
    super.addListeners(listeners);
    return this;
  }

  @Override
  public ProgressivePromise<V> removeListener(
      GenericFutureListener<? extends Future<? super V>> listener) {
    super.removeListener(listener);
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public ProgressivePromise<V> removeListeners(
      GenericFutureListener<? extends Future<? super V>>... listeners) {
    super.removeListeners(listeners);
    return this;
  }

  @Override
  public ProgressivePromise<V> sync() throws InterruptedException {
    super.sync();
    return this;
  }

  @Override
  public ProgressivePromise<V> syncUninterruptibly() {
    super.syncUninterruptibly();
    return this;
  }

  @Override
  public ProgressivePromise<V> await() throws InterruptedException {
    super.await();
    return this;
  }

  @Override
  public ProgressivePromise<V> awaitUninterruptibly() {
    super.awaitUninterruptibly();
    return this;
  }
}
