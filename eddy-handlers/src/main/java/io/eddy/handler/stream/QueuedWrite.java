package io.eddy.handler.stream;

import io.eddy.channel.ChannelProgressivePromise;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Charge;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Log;
import org.jspecify.annotations.Nullable;

/** A message or a {@link ChunkedInput} that is waiting for its turn. It owns either. */
final class QueuedWrite {
  private static final Log LOG = new Log(ChunkedWriteHandler.class);

  final Object message;
  final ChannelPromise promise;

  /** Some of the input has been written, so giving up on it leaves a gap. */
  boolean started;

  /** Released as it leaves the queue. */
  @Nullable Charge charge;

  /** How far the input has been read, if the promise wants to know. */
  long progress;

  private long length;
  private boolean finished;

  QueuedWrite(Object message, ChannelPromise promise) {
    this.message = message;
    this.promise = promise;
  }

  void noteProgress(ChunkedInput<?> input) {
    if (!(promise instanceof ChannelProgressivePromise)) return;
    progress = input.progress();
    length = input.length();
  }

  void report(long sent) {
    if (promise instanceof ChannelProgressivePromise progressive)
      progressive.tryProgress(sent, length);
  }

  /** Frees the message, and then completes the promise: with success if there is no cause. */
  void finish(@Nullable Throwable cause) {
    if (finished) return;
    finished = true;
    if (message instanceof ChunkedInput<?> input) close(input);
    else ReferenceCountUtil.safeRelease(message);
    if (cause == null) promise.trySuccess();
    else promise.tryFailure(cause);
  }

  private static void close(ChunkedInput<?> input) {
    try {
      input.close();
    } catch (Throwable failure) {
      LOG.warn(input.getClass().getName() + " could not be closed", failure);
    }
  }
}
