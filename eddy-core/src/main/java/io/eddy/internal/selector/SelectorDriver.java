package io.eddy.internal.selector;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.internal.driver.Driver;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.ReceiveBlock;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.WorkingMemory;
import io.eddy.util.internal.Log;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.SelectorProvider;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Waits on a JDK selector, and replaces it if it breaks. */
public final class SelectorDriver implements Driver {
  private static final Log LOG = new Log(SelectorDriver.class);
  private static final int EMPTY_RETURNS_BEFORE_REBUILD = 512;

  /** What a key of this selector has attached. */
  public interface Selectable {
    void ready(SelectionKey key);

    /** The selector has been replaced, and this is the key in the new one. */
    void moved(SelectionKey replacement);
  }

  private final WorkingMemory memory = new WorkingMemory();
  final ReceiveBlock scratch = new ReceiveBlock(memory);
  final Views views = new Views(memory);

  private final SelectorProvider provider;
  private final ArrayDeque<SelectionKey> ready = new ArrayDeque<>();
  private final Consumer<SelectionKey> collect = ready::add;

  // The JDK forgets a cancelled key, and closes its descriptor, only in the next select.
  private final List<SelectorLink> cancelled = new ArrayList<>();
  private final ArrayDeque<SelectorLink> released = new ArrayDeque<>();

  private final AtomicInteger rebuilds = new AtomicInteger();
  private volatile Selector selector;
  private volatile boolean woken;
  private int emptyReturns;
  private int links;
  private @Nullable Block viewed;
  private @Nullable ByteBuffer view;

  public SelectorDriver(SelectorProvider provider) throws IOException {
    this.provider = provider;
    selector = provider.openSelector();
  }

  @Override
  public Socket open(Socket.Kind kind) throws IOException {
    return JdkSocket.of(
        switch (kind) {
          case TCP -> provider.openSocketChannel();
          case TCP_LISTENER -> provider.openServerSocketChannel();
          case UNIX -> provider.openSocketChannel(StandardProtocolFamily.UNIX);
          case UNIX_LISTENER -> provider.openServerSocketChannel(StandardProtocolFamily.UNIX);
          case UDP -> provider.openDatagramChannel();
          case UDP_IPV4 -> provider.openDatagramChannel(StandardProtocolFamily.INET);
        });
  }

  @Override
  public Link attach(Socket socket, Listener listener) throws IOException {
    if (!(socket instanceof JdkSocket own)) throw Driver.foreignSocket();
    var link = new SelectorLink(this, own, listener);
    links++;
    return link;
  }

  public SelectionKey register(SelectableChannel channel, int interest, Selectable selectable)
      throws IOException {
    return channel.register(selector, interest, selectable);
  }

  /** An empty view of the block, whose own buffer must keep its position. */
  ByteBuffer viewOf(Block block) {
    if (view == null || block != viewed) view = block.bytes().duplicate();
    viewed = block;
    return view.clear();
  }

  void releaseAfterNextSelect(SelectorLink link) {
    cancelled.add(link);
  }

  @Override
  public int await(long timeoutNanos) throws IOException {
    if (!ready.isEmpty() || !released.isEmpty()) return ready.size() + released.size();
    try {
      if (timeoutNanos > 0 && cancelled.isEmpty()) sleep(timeoutNanos);
      else if (selector.selectNow(collect) > 0) emptyReturns = 0;
    } catch (IOException broken) {
      LOG.warn("The selector failed, and is being replaced", broken);
      rebuild();
      LockSupport.parkNanos(MILLISECONDS.toNanos(1)); // In case the new one fails too.
    }
    if (!cancelled.isEmpty()) {
      released.addAll(cancelled);
      cancelled.clear();
    }
    return ready.size() + released.size();
  }

  private void sleep(long timeoutNanos) throws IOException {
    long start = System.nanoTime();
    long millis = timeoutNanos == Long.MAX_VALUE ? 0 : Math.ceilDiv(timeoutNanos, 1_000_000);
    boolean found = selector.select(collect, millis) > 0;
    boolean wasWoken = woken;
    if (wasWoken) woken = false;
    if (found || wasWoken || Thread.interrupted() || System.nanoTime() - start >= timeoutNanos) {
      emptyReturns = 0;
    } else if (++emptyReturns >= EMPTY_RETURNS_BEFORE_REBUILD) {
      LOG.warn(
          "The selector returned early " + emptyReturns + " times in a row, and is being replaced",
          null);
      rebuild();
    }
  }

  /** Moves every registration to a new selector. */
  public void rebuild() throws IOException {
    emptyReturns = 0;
    Selector old = selector;
    Selector fresh = provider.openSelector();
    for (SelectionKey key : old.keys()) {
      try {
        var selectable = (Selectable) key.attachment();
        selectable.moved(key.channel().register(fresh, key.interestOps(), selectable));
      } catch (CancelledKeyException | ClosedChannelException _) {
        // It was on its way out.
      }
    }
    selector = fresh;
    rebuilds.incrementAndGet();
    old.close();
  }

  @Override
  public void deliver() {
    for (SelectionKey key; (key = ready.poll()) != null; ) {
      if (key.isValid()) ((Selectable) key.attachment()).ready(key);
    }
    for (SelectorLink link; (link = released.poll()) != null; ) {
      links--;
      link.released();
    }
  }

  @Override
  public void wakeup() {
    woken = true;
    selector.wakeup();
  }

  @Override
  public String name() {
    return "nio";
  }

  @Override
  public int rebuilds() {
    return rebuilds.get();
  }

  @Override
  public boolean isEmpty() {
    return links == 0;
  }

  @Override
  public void close() {
    views.close();
    scratch.close();
    try {
      selector.close();
    } catch (IOException failure) {
      LOG.warn("Closing the selector failed", failure);
    }
  }
}
