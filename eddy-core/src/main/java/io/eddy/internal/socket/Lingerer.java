package io.eddy.internal.socket;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.flow.ProgressWatch;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.Resident;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a closed channel's socket open while it discards the peer's input. Input that meets a
 * closed socket resets the connection, and a reset destroys the reply that is still on its way.
 */
final class Lingerer implements Listener, Resident {
  private static final Log LOG = new Log(Channel.class);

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
  private boolean peerEnded;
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
    peerEnded = true;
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
    if (closed) return;
    if (turns > 0) loop.afterTurn(() -> lookFor(turns - 1));
    else hurry();
  }

  private void hurry() {
    long unsent = socket.unsentBytes();
    boolean mayBeSending = unsent > 0 || (unsent < 0 && sentMuch);
    if (!mayBeSending && !heardLately) {
      abort();
      return;
    }
    silence.stop();
    silence =
        new ProgressWatch(
            loop,
            unsent < 0 && sentMuch ? SILENCE_NANOS : SILENCE_AT_SHUTDOWN_NANOS,
            arrivals,
            this::arrivalsAtShutdown,
            () -> {
              if (unsentAtLastLook <= 0) abort();
            });
  }

  private long arrivalsAtShutdown() {
    long unsent = socket.unsentBytes();
    if (unsent != unsentAtLastLook) loop.closingProgressed();
    unsentAtLastLook = unsent;
    return arrivals;
  }

  @Override
  public void abort() {
    if (closed) return;
    closed = true;
    // The kernel goes on sending, so only a peer that still speaks can lose anything.
    if (!peerEnded && arrivals > 0 && socket.unsentBytes() > 0)
      LOG.warn(
          "A closed connection to "
              + socket.remoteAddress()
              + " is let go with bytes unsent in the kernel, which more input from its peer would destroy",
          null);
    limit.stop();
    silence.stop();
    loop.dismiss(slot);
    link.close();
  }
}
