package io.eddy.internal.socket;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.Resident;
import io.eddy.util.AttributeKey;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The sockets that share a listening channel's port, one on each other loop of its group. The
 * kernel spreads connections over them and the channel's own. The channel's loop calls it.
 */
public final class ListenerPerLoop {
  /** Where a bootstrap leaves the group that is to listen. */
  public static final AttributeKey<EventLoopGroup> GROUP =
      AttributeKey.valueOf(ListenerPerLoop.class, "group");

  /** Marks a connection that has left its loop for the listener's pipeline. */
  static final AttributeKey<EventLoop> ACCEPTED_ON =
      AttributeKey.valueOf(ListenerPerLoop.class, "acceptedOn");

  /**
   * A loop that is blocked, perhaps in waiting for this very close, cannot let go of its socket.
   */
  private static final long CLOSE_PATIENCE_SECONDS = 2;

  private final ListenerChannel channel;
  private final List<LoopListener> listeners = new CopyOnWriteArrayList<>();
  private volatile ReadDemand demand = ReadDemand.NONE;

  ListenerPerLoop(ListenerChannel channel) {
    this.channel = channel;
  }

  /** What to register an accepted channel with: the loop that accepted it, if that is known. */
  public static EventLoopGroup loopFor(Channel child, EventLoopGroup group) {
    if (!(child.parent() instanceof ListenerChannel parent) || parent.perLoop == null) return group;
    EventLoop loop = child.hasAttr(ACCEPTED_ON) ? child.attr(ACCEPTED_ON).get() : Reactor.current();
    return loop != null && loop.parent() == group ? loop : group;
  }

  /** Opens all the sockets, or none. The channel's own is listening on the address. */
  void listen(EventLoopGroup group, SocketAddress address) throws IOException {
    // Only now, so that the channel's bind has failed if another server has the port.
    channel.socket().set(SocketSetting.SO_REUSEPORT, 1);
    try {
      for (EventExecutor executor : group) {
        if (executor instanceof Reactor loop && !loop.inEventLoop() && start(loop))
          listen(loop, address);
      }
    } catch (IOException | RuntimeException failure) {
      for (LoopListener listener : listeners) listener.socket.close();
      listeners.clear();
      throw failure;
    }
    for (LoopListener listener : listeners) listener.start();
  }

  /** Returns false for a loop that has ended. Throws if it can get no thread or no driver. */
  private static boolean start(Reactor loop) {
    try {
      loop.execute((Essential) () -> {});
      return true;
    } catch (RejectedExecutionException refused) {
      if (loop.isShuttingDown()) return false;
      throw refused;
    }
  }

  private void listen(Reactor loop, SocketAddress address) throws IOException {
    Socket socket = ((Reactor) channel.eventLoop()).driver().open(channel.kind());
    // The lock keeps an option that is being set from missing this socket.
    synchronized (channel.options()) {
      listeners.add(new LoopListener(channel, this, loop, socket));
      socket.reopenFor(address);
      channel.options().configure(socket);
    }
    socket.set(SocketSetting.SO_REUSEPORT, 1);
    socket.listen(address, channel.backlog());
  }

  /** Any thread may call it. */
  void set(SocketSetting setting, int value) throws IOException {
    for (LoopListener listener : listeners) {
      try {
        listener.socket.set(setting, value);
      } catch (ClosedChannelException _) {
        // Its loop has ended.
      }
    }
  }

  /** What the channel wants accepted. Any thread may ask. */
  ReadDemand demand() {
    return demand;
  }

  void reading(ReadDemand wanted) {
    ReadDemand next = wanted.wantsData() ? wanted : ReadDemand.NONE;
    if (next == demand) return;
    demand = next;
    for (LoopListener listener : listeners) listener.demandChanged();
  }

  /** Closes the sockets, and runs the action on the channel's loop once the port is free. */
  void close(Runnable whenClosed) {
    var closing = new Closing((Reactor) channel.eventLoop(), whenClosed);
    for (LoopListener listener : listeners) listener.close(closing::oneClosed);
    closing.countDown();
  }

  /** For a channel that no loop is serving. Any thread may call it. */
  void closeWithoutWaiting() {
    for (LoopListener listener : listeners) listener.close(() -> {});
  }

  /** The wait for the other loops, which must end before the channel's own loop does. */
  private final class Closing implements Resident {
    private final Reactor loop;
    private final int slot;
    private final @Nullable Future<?> timer;
    private @Nullable Runnable whenClosed;
    private int awaited = listeners.size() + 1;

    Closing(Reactor loop, Runnable whenClosed) {
      this.loop = loop;
      this.whenClosed = whenClosed;
      slot = loop.admit(this);
      // A loop that is shutting down has a deadline of its own.
      timer = loop.isClosing() ? null : loop.schedule(this::abort, CLOSE_PATIENCE_SECONDS, SECONDS);
    }

    /** Any thread may call it. */
    void oneClosed() {
      Essential.offer(loop, this::countDown);
    }

    void countDown() {
      if (--awaited == 0) abort();
    }

    @Override
    public void windDown() {}

    @Override
    public void abort() {
      Runnable action = whenClosed;
      if (action == null) return;
      whenClosed = null;
      if (timer != null) timer.cancel(false);
      loop.dismiss(slot);
      action.run();
    }
  }
}
