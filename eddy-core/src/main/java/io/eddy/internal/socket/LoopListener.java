package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.Resident;
import io.eddy.internal.pipeline.Acceptance;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A socket that accepts for a channel on another loop. A connection stays on this loop, unless the
 * channel has a handler to show it to or is not reading. Then it goes by the channel's pipeline.
 *
 * <p>Its own loop owns its fields. Any thread may call the methods that are not public.
 */
final class LoopListener implements Listener, Resident {
  /** With this many on their way to the channel's loop, the rest wait in the kernel's backlog. */
  private static final int MOST_IN_TRANSIT = 64;

  final Socket socket;
  private final ListenerChannel channel;
  private final ListenerPerLoop siblings;
  private final Reactor loop;
  private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();

  /** Null before it has joined the loop, and once it is closing. */
  private @Nullable Link link;

  private int slot;
  private int inTransit;
  private boolean backingOff;

  LoopListener(ListenerChannel channel, ListenerPerLoop siblings, Reactor loop, Socket socket) {
    this.channel = channel;
    this.siblings = siblings;
    this.loop = loop;
    this.socket = socket;
  }

  void start() {
    if (!Essential.offer(loop, this::attach)) closeUnattached();
  }

  private void attach() {
    try {
      if (!loop.isClosing()) link = loop.driver().attach(socket, this);
    } catch (IOException | RuntimeException failure) {
      channel.pipeline().fireExceptionCaught(failure);
    }
    if (link == null) closeUnattached();
    else slot = loop.admit(this);
    updateReading();
  }

  /** The kernel then gives new connections to the other loops. */
  private void closeUnattached() {
    socket.close();
    closed.complete(null);
  }

  void demandChanged() {
    Essential.offer(loop, this::updateReading);
  }

  private void updateReading() {
    if (link == null) return;
    ReadDemand demand = siblings.demand();
    int most = demand == ReadDemand.ALL ? MOST_IN_TRANSIT : 1;
    link.reading(backingOff || inTransit >= most ? ReadDemand.NONE : demand);
  }

  @Override
  public void received(Object accepted, boolean more) {
    loop.meter().eventBegins();
    ConnectionChannel child = channel.childFor((Socket) accepted);
    if (child == null) return;
    if (siblings.demand() == ReadDemand.ALL && channel.passesChildrenOn()) {
      Acceptance.handOver(channel, child);
      return;
    }
    child.attr(ListenerPerLoop.ACCEPTED_ON).set(loop);
    inTransit++;
    updateReading();
    channel.receiveLater(child, () -> Essential.offer(loop, this::arrived));
  }

  private void arrived() {
    inTransit--;
    updateReading();
  }

  @Override
  public void inputEnded(@Nullable IOException failure) {
    backingOff = true;
    loop.schedule(this::retry, ListenerChannel.BACK_OFF_MILLIS, MILLISECONDS);
    channel.pipeline().fireExceptionCaught(requireNonNull(failure));
  }

  private void retry() {
    backingOff = false;
    updateReading();
  }

  /** Runs the action, on any thread, once the socket is closed. A loop that ends closes it too. */
  void close(Runnable whenClosed) {
    closed.thenRun(whenClosed);
    Essential.offer(loop, this::abort);
  }

  @Override
  public void windDown() {
    abort();
  }

  @Override
  public void abort() {
    if (link == null) return;
    link.close();
    link = null;
    loop.dismiss(slot);
  }

  @Override
  public void released() {
    closed.complete(null);
  }
}
