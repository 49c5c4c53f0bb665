package io.eddy.internal.flow;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.socket.ChannelOutputShutdownEvent;
import io.eddy.util.concurrent.PromiseNotifier;
import io.eddy.util.internal.Essential;
import java.io.IOException;
import java.nio.channels.NotYetConnectedException;
import org.jspecify.annotations.Nullable;

/** Adds half-closing, which a subclass that is a {@code DuplexChannel} makes public. */
public abstract class DuplexFlowChannel extends FlowChannel {
  /** A shutdownOutput that is waiting for the queue to drain. */
  private @Nullable ChannelPromise outputEnd;

  private volatile boolean outputShutDown;

  /** The promise has succeeded early, and the output is still to be ended once the queue drains. */
  private boolean endPending;

  @SuppressWarnings("this-escape")
  protected DuplexFlowChannel(@Nullable Channel parent) {
    super(parent);
  }

  protected final boolean isInputEnded() {
    return inbox.isShutDown() || !isActive();
  }

  protected final boolean isOutputEnded() {
    return outputShutDown || !isActive();
  }

  protected final void endInput(ChannelPromise promise) {
    if (!readyToShutDown(promise, () -> endInput(promise))) return;
    inbox.shutDown();
    promise.trySuccess();
  }

  protected final void endOutputAfterWrites(ChannelPromise promise) {
    if (!readyToShutDown(promise, () -> endOutputAfterWrites(promise))) return;
    if (backlog.isShut()) endOutputAfterQueue(promise);
    else afterQueuedWrites(() -> endOutputAfterQueue(promise));
  }

  private void endOutputAfterQueue(ChannelPromise promise) {
    if (lastWrites != null && inLoop() && isActive() && !backlog.isShut()) lastWrites.run();
    if (!readyToShutDown(promise, () -> endOutputAfterQueue(promise))) return;
    if (outputEnd != null) {
      outputEnd.addListener(new PromiseNotifier<Void, ChannelFuture>(promise));
    } else if (outputShutDown) {
      promise.trySuccess();
    } else {
      outputEnd = promise.unvoid();
      sendTheRest();
      endOutputIfStalled();
    }
  }

  private boolean readyToShutDown(ChannelPromise promise, Essential again) {
    if (!inLoop()) {
      if (!later(again)) promise.tryFailure(loopEnded());
      return false;
    }
    if (!isActive())
      promise.tryFailure(isOpen() ? new NotYetConnectedException() : closedException());
    return isActive() && promise.setUncancellable();
  }

  @Override
  final boolean isEndingOutput() {
    return outputEnd != null;
  }

  @Override
  final void allSent() {
    if (outputEnd == null && !endPending) return;
    endPending = false;
    try {
      conduit.endOutput();
      reportOutputEnd(null);
    } catch (IOException failure) {
      reportOutputEnd(failure);
    }
  }

  /**
   * Like a close, it succeeds early if the peer has stalled, and goes on sending in the background.
   */
  @Override
  final void endOutputIfStalled() {
    if (outputEnd == null || !goesOnInBackground()) return;
    endPending = true;
    reportOutputEnd(null);
  }

  private void reportOutputEnd(@Nullable IOException failure) {
    ChannelPromise promise = outputEnd;
    if (promise == null) return;
    outputEnd = null;
    outputShutDown = true;
    if (failure != null) {
      promise.tryFailure(failure);
    } else {
      promise.trySuccess();
      pipeline().fireUserEventTriggered(ChannelOutputShutdownEvent.INSTANCE);
    }
  }

  @Override
  final void outputBroken(IOException failure) {
    outputShutDown = true;
    super.outputBroken(failure);
  }

  @Override
  final void failWrites(Throwable cause) {
    ChannelPromise promise = outputEnd;
    outputEnd = null;
    endPending = false;
    super.failWrites(cause);
    if (promise != null) promise.tryFailure(cause);
  }
}
