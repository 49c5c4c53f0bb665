package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.ConnectTimeoutException;
import io.eddy.internal.driver.Socket;
import io.eddy.util.AttributeKey;
import io.eddy.util.concurrent.Future;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One call of connect: tries each address in turn, within the one timeout. */
public final class Connector {
  /** Where a bootstrap leaves the other addresses of the host that it connects to. */
  public static final AttributeKey<List<? extends SocketAddress>> ADDRESSES =
      AttributeKey.valueOf(Connector.class, "addresses");

  /** More than a SYN can carry, except on loopback. */
  private static final int MOST_IN_SYN = 8 << 10;

  private final ConnectionChannel channel;
  private final @Nullable SocketAddress local;
  private final ChannelPromise promise;
  private final Queue<SocketAddress> alternatives = new ArrayDeque<>();
  private final List<Throwable> failures = new ArrayList<>();
  private final long timeoutNanos;
  private final long start;
  private SocketAddress remote;
  private @Nullable Future<?> timer;

  /** They stay queued until the connect succeeds, in case another address is to be tried. */
  private int sentWithSyn;

  Connector(
      ConnectionChannel channel,
      SocketAddress remote,
      @Nullable SocketAddress local,
      ChannelPromise promise) {
    this.channel = channel;
    this.remote = remote;
    this.local = local;
    this.promise = promise;
    timeoutNanos = channel.options().settings().nanos(ChannelOption.CONNECT_TIMEOUT_MILLIS);
    start = channel.eventLoop().ticker().nanoTime();
    List<? extends SocketAddress> all =
        channel.hasAttr(ADDRESSES) ? channel.attr(ADDRESSES).getAndSet(null) : null;
    // A handler that redirected the connect, to a proxy say, must not be bypassed.
    if (all != null && all.getFirst().equals(remote))
      alternatives.addAll(all.subList(1, all.size()));
  }

  void start() {
    promise.addListener(_ -> {
      if (promise.isCancelled()) channel.close();
    });
    attempt();
  }

  private void attempt() {
    try {
      if (!failures.isEmpty()) channel.replaceSocket();
      if (local != null) channel.bindSocket(local);
      if (!tryFastOpen() && channel.socket().connect(SocketBase.forDriver(remote))) {
        succeed();
        return;
      }
    } catch (IOException | RuntimeException failure) {
      failed(failure);
      return;
    }
    requireNonNull(channel.link).awaitRoom();
    if (timeoutNanos == 0) return;
    long left = timeoutNanos - (channel.eventLoop().ticker().nanoTime() - start);
    timer =
        channel.eventLoop().schedule(this::timedOut, left / (alternatives.size() + 1), NANOSECONDS);
  }

  /** Only with bytes to send, since a server that speaks first must not be kept waiting. */
  private boolean tryFastOpen() throws IOException {
    sentWithSyn = 0;
    if (channel.kind() != Socket.Kind.TCP
        || !channel.options().settings().get(ChannelOption.TCP_FASTOPEN_CONNECT)) return false;
    ByteQueue queue = channel.queuedBytes();
    if (queue == null) return false;
    queue.flush();
    if (queue.sendable() == 0 || queue.hasFileInFront()) return false;
    int sent = channel.socket().connectFastOpen(remote, queue.peek(MOST_IN_SYN));
    sentWithSyn = Math.max(0, sent);
    return sent >= 0;
  }

  private void timedOut() {
    long millis = NANOSECONDS.toMillis(channel.eventLoop().ticker().nanoTime() - start);
    failed(new ConnectTimeoutException("Connection timed out after " + millis + " ms: " + remote));
  }

  void finish() {
    try {
      channel.socket().finishConnect();
    } catch (IOException failure) {
      failed(failure);
      return;
    }
    succeed();
  }

  private void succeed() {
    stopTimer();
    ByteQueue queue = sentWithSyn > 0 ? channel.queuedBytes() : null;
    if (queue != null) queue.advance(sentWithSyn);
    channel.connected(remote, promise);
  }

  private void failed(Throwable failure) {
    stopTimer();
    Throwable named = SocketBase.naming(remote, failure);
    if (alternatives.isEmpty() || promise.isDone()) {
      failures.forEach(named::addSuppressed);
      channel.connectFailed(named);
    } else {
      failures.add(named);
      remote = alternatives.remove();
      attempt();
    }
  }

  /** The channel has closed. */
  void cancel(Throwable cause) {
    stopTimer();
    promise.tryFailure(cause);
  }

  private void stopTimer() {
    if (timer != null) timer.cancel(false);
  }
}
