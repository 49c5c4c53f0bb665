package io.eddy.channel.pool;

import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.EventLoopGroup;
import io.eddy.util.AttributeKey;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.concurrent.PromiseCombiner;
import io.eddy.util.concurrent.PromiseNotifier;
import io.eddy.util.internal.Essential;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pool with no limit: it connects whenever it has no healthy idle channel. Once closed it still
 * connects, but keeps nothing. Any thread may call it.
 */
public class SimpleChannelPool implements ChannelPool {
  private static final AttributeKey<ChannelPool> LENDER =
      AttributeKey.valueOf(SimpleChannelPool.class, "lender");

  private final Bootstrap bootstrap;
  private final ChannelPoolHandler handler;
  private final ChannelHealthChecker health;
  private final boolean checkOnRelease;
  private final boolean lastRecentUsed;
  private final Deque<Channel> idle = new ArrayDeque<>(); // guarded by itself
  private volatile boolean closed;

  public SimpleChannelPool(Bootstrap bootstrap, ChannelPoolHandler handler) {
    this(bootstrap, handler, ChannelHealthChecker.ACTIVE);
  }

  public SimpleChannelPool(
      Bootstrap bootstrap, ChannelPoolHandler handler, ChannelHealthChecker health) {
    this(bootstrap, handler, health, true);
  }

  public SimpleChannelPool(
      Bootstrap bootstrap,
      ChannelPoolHandler handler,
      ChannelHealthChecker health,
      boolean releaseHealthCheck) {
    this(bootstrap, handler, health, releaseHealthCheck, true);
  }

  /** With {@code lastRecentUsed} the channel released last is lent first; otherwise the oldest. */
  public SimpleChannelPool(
      Bootstrap bootstrap,
      ChannelPoolHandler handler,
      ChannelHealthChecker health,
      boolean releaseHealthCheck,
      boolean lastRecentUsed) {
    this.handler = requireNonNull(handler, "handler");
    this.bootstrap =
        bootstrap.clone().handler(ChannelInitializer.of(handler::channelCreated)).validate();
    this.health = requireNonNull(health, "healthChecker");
    this.checkOnRelease = releaseHealthCheck;
    this.lastRecentUsed = lastRecentUsed;
  }

  final EventLoopGroup group() {
    return requireNonNull(bootstrap.config().group());
  }

  protected Bootstrap bootstrap() {
    return bootstrap;
  }

  protected ChannelPoolHandler handler() {
    return handler;
  }

  protected ChannelHealthChecker healthChecker() {
    return health;
  }

  protected boolean releaseHealthCheck() {
    return checkOnRelease;
  }

  /** Takes an idle channel, if there is one. Any thread may call it. */
  protected @Nullable Channel pollChannel() {
    synchronized (idle) {
      return lastRecentUsed ? idle.pollLast() : idle.pollFirst();
    }
  }

  /** Keeps a released channel, on its loop. False closes it, and fails the release. */
  protected boolean offerChannel(Channel channel) {
    synchronized (idle) {
      return idle.add(channel);
    }
  }

  /** Opens a new channel. The bootstrap is a copy, which an override may change. */
  protected ChannelFuture connectChannel(Bootstrap copy) {
    return copy.connect();
  }

  @Override
  public final Future<Channel> acquire() {
    return acquire(group().next().newPromise());
  }

  @Override
  public Future<Channel> acquire(Promise<Channel> promise) {
    lendOrConnect(promise);
    return promise;
  }

  private void lendOrConnect(Promise<Channel> promise) {
    Channel channel;
    try {
      channel = pollChannel();
    } catch (RuntimeException failure) {
      promise.tryFailure(failure);
      return;
    }
    if (channel == null) {
      connect(promise);
    } else {
      check(
          channel,
          true,
          healthy -> {
            if (healthy) lend(channel, promise);
            else lendOrConnect(promise);
          });
    }
  }

  private void connect(Promise<Channel> promise) {
    try {
      ChannelFuture connection = connectChannel(bootstrap.clone());
      connection.addListener(_ -> {
        Throwable failure = connection.cause();
        if (failure == null) lend(connection.channel(), promise);
        else promise.tryFailure(failure);
      });
    } catch (RuntimeException failure) {
      promise.tryFailure(failure);
    }
  }

  private void lend(Channel channel, Promise<Channel> promise) {
    try {
      handler.channelAcquired(channel);
    } catch (Throwable failure) {
      channel.close();
      promise.tryFailure(failure);
      return;
    }
    channel.attr(LENDER).set(this);
    if (!promise.trySuccess(channel)) takeBack(channel, channel.eventLoop().newPromise());
  }

  @Override
  public final Future<Void> release(Channel channel) {
    return release(channel, channel.eventLoop().newPromise());
  }

  @Override
  public Future<Void> release(Channel channel, Promise<Void> promise) {
    takeBack(channel, promise);
    return promise;
  }

  /** Returns false, having closed the channel and failed the promise, if it is not on loan. */
  final boolean takeBack(Channel channel, Promise<Void> promise) {
    if (!channel.attr(LENDER).compareAndSet(this, null)) {
      channel.close();
      promise.tryFailure(
          new IllegalArgumentException(
              channel + " was not acquired from this pool, or was released already"));
      return false;
    }
    check(
        channel,
        checkOnRelease,
        healthy -> {
          try {
            // The handler goes first, since a kept channel may be lent again at once.
            handler.channelReleased(channel);
            if (!healthy || closed) channel.close();
            else keep(channel);
            promise.trySuccess(null);
          } catch (Throwable failure) {
            channel.close();
            promise.tryFailure(failure);
          }
        });
    return true;
  }

  private void keep(Channel channel) {
    if (!offerChannel(channel)) throw new IllegalStateException("The pool is full");
    if (closed) closeIdle(); // A close may have just missed it.
  }

  /**
   * Goes on, on the channel's loop if that still runs. A channel that fails the check is closed.
   */
  private void check(Channel channel, boolean needed, Consumer<Boolean> next) {
    Promise<Boolean> verdict = channel.eventLoop().newPromise();
    verdict.addListener(_ -> {
      boolean healthy = Objects.equals(verdict.getNow(), true);
      if (!healthy) channel.close();
      next.accept(healthy);
    });
    Essential ask =
        () -> {
          try {
            if (needed) PromiseNotifier.cascade(health.isHealthy(channel), verdict);
            else verdict.trySuccess(true);
          } catch (Throwable failure) {
            verdict.tryFailure(failure);
          }
        };
    if (!Essential.offer(channel.eventLoop(), ask)) verdict.trySuccess(false);
  }

  /** Completes once the idle channels have closed. */
  public Future<Void> closeAsync() {
    closed = true;
    return closeIdle();
  }

  private Future<Void> closeIdle() {
    var all = new PromiseCombiner(ImmediateEventExecutor.INSTANCE);
    for (Channel channel; (channel = pollChannel()) != null; ) all.add(channel.close());
    Promise<Void> done = group().next().newPromise();
    all.finish(done);
    return done;
  }

  /** Waits for the idle channels to close, unless it is called on one of their loops. */
  @Override
  public void close() {
    Future<Void> done = closeAsync();
    for (EventExecutor loop : group()) {
      if (loop.inEventLoop()) return;
    }
    done.awaitUninterruptibly();
  }
}
