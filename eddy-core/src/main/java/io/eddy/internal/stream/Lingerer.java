package io.eddy.internal.stream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.Resident;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a closed channel's socket open while it discards the peer's input. Closing with input
 * unread resets the connection, and a reset destroys the reply that is still on its way.
 */
final class Lingerer implements Listener, Resident {
  /** A loop that is shutting down takes a peer that has been silent this long to have finished. */
  private static final long SILENCE_NANOS = MILLISECONDS.toNanos(100);

  /** Enough for the driver to find input that was already waiting. */
  private static final int TURNS_TO_LOOK = 3;

  private final Reactor loop;
  private final Link link;
  private final int slot;
  private final Future<?> deadline;
  private final Inbox inbox;
  private long lastArrival;
  private boolean closed;

  Lingerer(Reactor loop, Link link, Inbox inbox, long nanos) {
    this.loop = loop;
    this.link = link;
    this.inbox = inbox;
    lastArrival = inbox.lastArrival;
    slot = loop.admit(this);
    deadline = loop.schedule(this::abort, nanos, NANOSECONDS);
    link.listener(this);
    link.reading(ReadDemand.ALL);
    if (loop.isClosing()) windDown();
  }

  @Override
  public void received(Object message, boolean more) {
    lastArrival = loop.turnTime();
    ((ByteBuf) message).release();
  }

  /** A handler that closed in the middle of a batch is still owed its end. */
  @Override
  public void readComplete() {
    inbox.readComplete();
  }

  @Override
  public void inputEnded(@Nullable IOException failure) {
    abort();
  }

  @Override
  public void windDown() {
    lookFor(TURNS_TO_LOOK);
  }

  private void lookFor(int turns) {
    if (loop.isShutdown()) return; // No turn is left, and the loop is about to abort this.
    if (turns == 0) closeIfSilent();
    else loop.executeAfterEventLoopIteration(() -> lookFor(turns - 1));
  }

  private void closeIfSilent() {
    long left = lastArrival + SILENCE_NANOS - loop.turnTime();
    if (left <= 0) abort();
    else if (!closed) loop.schedule(this::closeIfSilent, left, NANOSECONDS);
  }

  @Override
  public void abort() {
    if (closed) return;
    closed = true;
    deadline.cancel(false);
    loop.dismiss(slot);
    link.close();
  }
}
