package io.eddy.internal.socket;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.flow.ProgressWatch;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.Resident;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a closed channel's socket open while it discards the peer's input. Input that meets a
 * closed socket resets the connection, and a reset destroys the reply that is still on its way.
 */
final class Lingerer implements Listener, Resident {
  /** A peer that has had the whole reply, and has been silent this long, is taken to be done. */
  private static final long SILENCE_NANOS = SECONDS.toNanos(2);

  private static final long SILENCE_AT_SHUTDOWN_NANOS = MILLISECONDS.toNanos(100);

  /** Enough for the driver to find input that was already waiting. */
  private static final int TURNS_TO_LOOK = 3;

  private final Reactor loop;
  private final Link link;
  private final Socket socket;
  private final Listener channel;
  private final int slot;

  /** The guess to go by if the driver cannot ask the kernel what it has left. */
  private final boolean sentMuch;

  private final ProgressWatch limit;
  private ProgressWatch silence;
  private long arrivals;
  private long unsentAtLastLook;
  private boolean heardLately;
  private boolean closed;

  /** The limit runs from when the kernel last sent anything. */
  Lingerer(Reactor loop, Link link, Socket socket, Listener channel, Terms terms) {
    this.loop = loop;
    this.link = link;
    this.socket = socket;
    this.channel = channel;
    sentMuch = terms.sentMuch;
    heardLately = loop.turnTime() - terms.lastArrival < SILENCE_AT_SHUTDOWN_NANOS;
    slot = loop.admit(this);
    limit = new ProgressWatch(loop, terms.limitNanos, 0, socket::unsentBytes, this::abort);
    silence = new ProgressWatch(loop, SILENCE_NANOS, 0, () -> arrivals, this::closeIfAllSent);
    link.listener(this);
    link.reading(ReadDemand.ALL);
    if (loop.isClosing()) windDown();
  }

  record Terms(long limitNanos, long lastArrival, boolean sentMuch) {}

  @Override
  public void received(Object message, boolean more) {
    arrivals++;
    heardLately = true;
    ((ByteBuf) message).release();
  }

  /** A handler that closed in the middle of a batch is still owed its end. */
  @Override
  public void readComplete() {
    channel.readComplete();
  }

  @Override
  public void inputEnded(@Nullable IOException failure) {
    abort();
  }

  private void closeIfAllSent() {
    long unsent = socket.unsentBytes();
    if (unsent == 0 || (unsent < 0 && !sentMuch)) abort();
  }

  @Override
  public void windDown() {
    lookFor(TURNS_TO_LOOK);
  }

  private void lookFor(int turns) {
    if (loop.isShutdown() || closed) return; // No turn is left, and the loop will abort this.
    if (turns > 0) loop.executeAfterEventLoopIteration(() -> lookFor(turns - 1));
    else hurry();
  }

  /** The kernel goes on sending after the process has gone, so only input is worth waiting for. */
  private void hurry() {
    boolean sending = socket.unsentBytes() > 0;
    if (!sending && !heardLately) {
      abort();
      return;
    }
    silence.stop();
    silence =
        new ProgressWatch(
            loop,
            sending ? SILENCE_NANOS : SILENCE_AT_SHUTDOWN_NANOS,
            activity(),
            this::activity,
            this::abort);
  }

  private long activity() {
    long unsent = socket.unsentBytes();
    if (unsent != unsentAtLastLook) loop.closingProgressed();
    unsentAtLastLook = unsent;
    return arrivals - unsent;
  }

  @Override
  public void abort() {
    if (closed) return;
    closed = true;
    limit.stop();
    silence.stop();
    loop.dismiss(slot);
    link.close();
  }
}
