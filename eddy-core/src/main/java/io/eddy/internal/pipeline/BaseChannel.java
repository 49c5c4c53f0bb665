package io.eddy.internal.pipeline;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelId;
import io.eddy.channel.ChannelMetadata;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.util.DefaultAttributeMap;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import io.eddy.util.internal.Cancellation;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Handles;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.PartOf;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A channel's life from registration to close, and the order of the events that report it. A
 * subclass supplies the I/O in the {@code do} methods, which run on the loop.
 */
public abstract class BaseChannel extends DefaultAttributeMap implements Channel {
  private static final Log LOG = new Log(Channel.class);
  private static final ChannelMetadata STREAM = new ChannelMetadata(false);

  // For stores that other threads need only see in order, and so need no fence.
  private static final VarHandle PHASE =
      Handles.field(MethodHandles.lookup(), "phase", Phase.class);
  private static final VarHandle LOOP =
      Handles.field(MethodHandles.lookup(), "loop", EventLoop.class);
  private static final VarHandle RUNNER =
      Handles.field(MethodHandles.lookup(), "runner", EventLoop.class);
  private static final VarHandle REGISTERED =
      Handles.field(MethodHandles.lookup(), "registered", boolean.class);

  /** A channel only ever moves down this list. */
  protected enum Phase {
    OPEN,
    ACTIVE,
    CLOSING,
    CLOSED
  }

  final Pipeline pipeline = new Pipeline(this);

  private final @Nullable Channel parent;

  @SuppressWarnings("NullAway.Init") // set through PHASE
  private volatile Phase phase;

  private volatile @Nullable EventLoop loop;

  /**
   * The loop whose thread may touch the channel. It equals {@link #loop}, but is null during a
   * move.
   */
  private volatile @Nullable EventLoop runner;

  /** Tasks submitted during a move, which must not overtake one another. */
  private volatile @Nullable List<Essential> awaitingMove;

  private volatile boolean registered;
  private volatile @Nullable ChannelId id;
  private volatile @Nullable ChannelPromise closeFuture;
  private @Nullable ChannelPromise voidPromise;

  /** From a call of register until deregistration ends. Guarded by the pipeline's lock. */
  private boolean claimed;

  /** A thread on which an offloaded handler has a message. Each compares it only with itself. */
  @Nullable Thread handlingInput;

  // The loop owns these.
  @Nullable Callers callers;
  private boolean announcedActive;
  private @Nullable ChannelPromise deregistration;

  @SuppressWarnings("this-escape")
  protected BaseChannel(@Nullable Channel parent) {
    this.parent = parent;
    PHASE.setRelease(this, Phase.OPEN);
  }

  protected abstract boolean isCompatible(EventLoop candidate);

  protected abstract void doRegister() throws Exception;

  /** Leaves the loop, then calls {@link #deregistered}. */
  protected abstract void doDeregister();

  protected abstract void doBind(SocketAddress local, ChannelPromise promise) throws Exception;

  protected abstract void doConnect(
      SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) throws Exception;

  /** Reached only if the metadata has a disconnect. */
  protected void doDisconnect(ChannelPromise promise) throws Exception {
    promise.trySuccess();
  }

  protected abstract void doRead();

  protected abstract void doWrite(Object message, ChannelPromise promise);

  protected abstract void doFlush();

  /** The phase is CLOSING. Finishes up, then calls {@link #closed}. */
  protected abstract void doClose();

  /** Frees everything at once, on any thread, for a channel that no loop is serving. */
  protected abstract void doAbandon();

  /** The channel is about to get its first loop, or is between two. */
  protected void movingTo(EventLoop target) {}

  /** The loop is about to wait for a write: sends whatever has been flushed. */
  protected void completeFlushes() {}

  /** Runs on the loop after auto-read has been turned off. */
  protected void stopReading() {}

  protected abstract OffloadAccounting offloadAccounting();

  /**
   * Whether a failure needs no warning: the write was cancelled, the peer has only gone, or it has
   * been logged already.
   */
  protected boolean needsNoWarning(Throwable cause) {
    return cause instanceof Cancellation;
  }

  /** Whether the caller is an offloaded handler that is dealing with this channel's input. */
  protected final boolean isHandlingInput() {
    return Thread.currentThread().equals(handlingInput);
  }

  protected void unhandledMessage(Object message) {
    ReferenceCountUtil.release(message);
  }

  protected void unhandledException(Throwable cause) {
    String message =
        "No handler of " + this + " dealt with an exception. Override exceptionCaught.";
    if (needsNoWarning(cause)) LOG.debug(message, cause);
    else LOG.warn(message, cause);
  }

  /** Carries a write from another thread to the loop. */
  protected void writeLater(
      ChannelHandlerContext ctx, Object message, ChannelPromise promise, boolean flush) {
    Essential write =
        flush ? () -> ctx.writeAndFlush(message, promise) : () -> ctx.write(message, promise);
    if (!later(write)) refuse(message, promise, loopEnded());
  }

  protected void flushLater(ChannelHandlerContext ctx) {
    later(ctx::flush);
  }

  /** The channel, if a write that the calling thread made from here would reach it at once. */
  public static @Nullable BaseChannel nextToWrite(Object ctx) {
    if (ctx instanceof Context link) return link.writesToChannel() ? link.channel : null;
    return ctx instanceof PartOf<?> half ? nextToWrite(half.whole()) : null;
  }

  /** Whether {@code to} is this context, or one that its events go on to. */
  public static boolean leadsTo(Object from, Object to) {
    if (from instanceof PartOf<?> half) return leadsTo(half.whole(), to);
    if (!(from instanceof Context link)) return false;
    while (link != to && !link.isEnd()) link = link.next;
    return link == to;
  }

  protected static void refuse(Object message, ChannelPromise promise, Throwable cause) {
    if (ReferenceCountUtil.refCnt(message) > 0) ReferenceCountUtil.safeRelease(message);
    promise.tryFailure(cause);
  }

  // Registration

  /** What {@link EventLoop#register} does. */
  public static ChannelFuture register(Channel channel, EventLoop target, ChannelPromise promise) {
    if (!(channel instanceof BaseChannel own) || !own.isCompatible(target))
      promise.tryFailure(
          new IllegalStateException(channel.getClass().getName() + " cannot run on " + target));
    // A closed channel may still be sending, so it stays where it is.
    else if (own.loop != null && !own.isOpen()) promise.tryFailure(own.closedException());
    else own.moveTo(target, promise);
    return promise;
  }

  private void moveTo(EventLoop target, ChannelPromise promise) {
    EventLoop previous;
    boolean taken;
    synchronized (pipeline) {
      taken = claimed;
      claimed = true;
      previous = loop;
      if (previous == null) {
        movingTo(target);
        LOOP.setRelease(this, target);
        RUNNER.setRelease(this, target);
      } else if (!taken && previous != target) {
        awaitingMove = new ArrayList<>();
      }
    }
    if (taken) {
      promise.tryFailure(new IllegalStateException(this + " is registered with a loop already"));
    } else if (previous != null && previous != target) {
      // The old loop gives the channel up in a task. That comes after the tasks already queued for
      // the channel, and never inside one of its callbacks.
      Essential handOver =
          () -> {
            runner = null;
            sendTo(target, promise);
          };
      if (!Essential.offer(previous, handOver))
        previous.terminationFuture().addListener(_ -> handOver.run());
    } else if (target.inEventLoop()) {
      joinLoop(promise);
    } else {
      sendTo(target, promise);
    }
  }

  private void sendTo(EventLoop target, ChannelPromise promise) {
    try {
      target.execute((Essential) () -> arrive(target, () -> joinLoop(promise)));
    } catch (RejectedExecutionException refused) {
      arrive(
          eventLoop(),
          () -> {
            abandon();
            promise.tryFailure(refused);
          });
    }
  }

  /** Gives the channel to a loop, and runs the first step before the tasks that waited for that. */
  private void arrive(EventLoop target, Runnable firstStep) {
    movingTo(target);
    List<Essential> waited;
    synchronized (pipeline) {
      loop = target;
      runner = target;
      waited = awaitingMove;
      awaitingMove = null;
    }
    firstStep.run();
    if (waited != null) waited.forEach(Runnable::run);
  }

  private void joinLoop(ChannelPromise promise) {
    if (!isOpen()) {
      promise.tryFailure(closedException());
      return;
    }
    try {
      if (!promise.setUncancellable()) throw new CancellationException();
      doRegister();
    } catch (Throwable failure) {
      abandon();
      promise.tryFailure(failure);
      return;
    }
    REGISTERED.setRelease(this, true);
    pipeline.start();
    promise.trySuccess();
    pipeline.fireChannelRegistered();
    if (!isActive()) return;
    if (announcedActive) readIfAuto();
    else announceActive();
  }

  protected void beginDeregister(ChannelPromise promise) {
    if (!promise.setUncancellable()) return;
    if (!registered) promise.trySuccess();
    else if (!isOpen()) succeedOnceClosed(promise);
    else if (deregistration != null) forward(deregistration, promise);
    else {
      deregistration = promise.unvoid();
      doDeregister();
    }
  }

  protected final void deregistered() {
    ChannelPromise promise = requireNonNull(deregistration);
    deregistration = null;
    registered = false;
    synchronized (pipeline) {
      claimed = false;
    }
    pipeline.fireChannelUnregistered();
    promise.trySuccess();
  }

  // Becoming active, and closing

  protected final Phase phase() {
    return phase;
  }

  private void advanceTo(Phase next) {
    assert next.compareTo(phase) > 0 : phase + " cannot become " + next;
    if (next == Phase.CLOSED) phase = next; // closeFuture() relies on this fence.
    else PHASE.setRelease(this, next);
  }

  /** The channel was connected before it had a loop. Registration announces it. */
  protected final void activate() {
    advanceTo(Phase.ACTIVE);
  }

  /**
   * A bind or a connect has succeeded. Handlers hear of it even if a listener closes the channel.
   */
  protected final void activate(ChannelPromise promise) {
    if (!isActive()) activate();
    boolean givenUp = !promise.trySuccess() && promise.cause() != null;
    announceActive();
    if (givenUp) beginClose(); // The caller was told of a failure, and would never close it.
  }

  private void announceActive() {
    if (announcedActive) return;
    announcedActive = true;
    pipeline.fireChannelActive();
    readIfAuto();
  }

  protected void readIfAuto() {
    if (config().isAutoRead()) read();
  }

  final void autoReadChanged() {
    if (loop == null) return;
    if (!inLoop()) {
      later(this::autoReadChanged);
    } else if (config().isAutoRead()) {
      readIfAuto();
    } else {
      stopReading();
      pipeline.keepHandshakesReading();
    }
  }

  protected void beginClose(ChannelPromise promise) {
    if (!promise.setUncancellable()) return;
    beginClose();
    succeedOnceClosed(promise);
  }

  private void succeedOnceClosed(ChannelPromise promise) {
    if (isClosed()) promise.trySuccess();
    else forward(closeFuture(), promise);
  }

  public final boolean isClosed() {
    return phase == Phase.CLOSED;
  }

  private void announceClosed() {
    ChannelPromise future = closeFuture;
    if (future != null) future.trySuccess();
  }

  /** Where an operation of the channel's own must start, so as not to overtake held writes. */
  protected final @Nullable ChannelHandlerContext behindQueuedWrites() {
    return pipeline.behindQueuedWrites();
  }

  protected final void afterQueuedWrites(Runnable task) {
    pipeline.afterQueuedWrites(task);
  }

  /** Closes without asking the pipeline. */
  protected final void beginClose() {
    if (!isOpen()) return;
    if (deregistration != null) {
      deregistration.addListener(_ -> later(this::resumeClose));
      return;
    }
    advanceTo(Phase.CLOSING);
    doClose();
  }

  /** Moves to CLOSING for a channel that has failed, and will call {@link #closed} at once. */
  protected final void beginAbort() {
    advanceTo(Phase.CLOSING);
  }

  private void resumeClose() {
    if (inLoop()) beginClose();
    else later(this::resumeClose);
  }

  protected final void closed() {
    advanceTo(Phase.CLOSED);
    announceClosed();
    // Later, so that a handler which closes does not get these events inside its own callback.
    if (!later(this::tearDown)) tearDown();
  }

  /**
   * Like {@link #closed}, for a caller that is inside no handler and must free their memory now.
   */
  protected final void closedAtOnce() {
    advanceTo(Phase.CLOSED);
    announceClosed();
    tearDown();
  }

  /** Gives a closed channel's handlers their last events. */
  protected void tearDown() {
    if (announcedActive) pipeline.fireChannelInactive();
    if (deregistration != null) {
      deregistered();
    } else if (registered) {
      REGISTERED.setRelease(this, false);
      pipeline.fireChannelUnregistered();
    }
    pipeline.clear();
  }

  /** Lets a server's handler refuse a connection by closing it. */
  final boolean closeIfNeverRegistered(ChannelPromise promise) {
    if (loop != null) return false;
    abandon();
    promise.trySuccess();
    return true;
  }

  /** The loop takes no more tasks. It closes its channels as it ends, but not one that left it. */
  final void closeWithLoop(ChannelPromise promise) {
    succeedOnceClosed(promise);
    if (phase != Phase.CLOSED) eventLoop().terminationFuture().addListener(_ -> abandon());
  }

  protected final void abandon() {
    synchronized (pipeline) {
      if (phase == Phase.CLOSED) return;
      advanceTo(Phase.CLOSED);
    }
    doAbandon();
    announceClosed();
    if (loop != null && inLoop()) later(this::tearDown);
  }

  private static void forward(ChannelFuture done, ChannelPromise promise) {
    if (done.isDone()) promise.trySuccess();
    else done.addListener(_ -> promise.trySuccess());
  }

  // Threads

  /** The handlers whose methods are on the loop's stack. Any thread may ask. */
  public final List<ChannelHandler> runningHandlers() {
    return pipeline.runningHandlers();
  }

  protected boolean inLoop() {
    EventLoop current = runner;
    if (current != null) return current.inEventLoop();
    if (loop == null) throw notRegistered();
    return false;
  }

  /** Queues a task on the loop. Returns false if the loop has ended. */
  protected boolean later(Essential task) {
    if (awaitingMove != null) {
      synchronized (pipeline) {
        if (awaitingMove != null) return awaitingMove.add(task);
      }
    }
    return Essential.offer(eventLoop(), task);
  }

  /** Queues a task on the loop, following any move, or runs it here if the loop has ended. */
  protected void onLoopOrAfterIt(Essential task) {
    Essential step =
        () -> {
          if (inLoop()) task.run();
          else onLoopOrAfterIt(task);
        };
    if (!later(step)) task.run();
  }

  final EventExecutor executor() {
    EventLoop current = loop;
    return current == null ? ImmediateEventExecutor.INSTANCE : current;
  }

  protected final IOException loopEnded() {
    return new ClosedException(this, "is closed, and its loop has shut down");
  }

  protected final IOException closedException() {
    return new ClosedException(this, "is closed");
  }

  private IllegalStateException notRegistered() {
    return new IllegalStateException(this + " is not registered with a loop");
  }

  // The Channel API

  @Override
  public final EventLoop eventLoop() {
    EventLoop current = loop;
    if (current == null) throw notRegistered();
    return current;
  }

  @Override
  public ChannelId id() {
    ChannelId known = id;
    if (known != null) return known;
    synchronized (pipeline) {
      if (id == null) id = SerialId.next();
      return id;
    }
  }

  @Override
  public @Nullable Channel parent() {
    return parent;
  }

  @Override
  public final ChannelPipeline pipeline() {
    return pipeline;
  }

  @Override
  public ChannelMetadata metadata() {
    return STREAM;
  }

  @Override
  public boolean isOpen() {
    return phase.compareTo(Phase.CLOSING) < 0;
  }

  @Override
  public boolean isActive() {
    return phase == Phase.ACTIVE;
  }

  @Override
  public final boolean isRegistered() {
    return registered;
  }

  @Override
  public ChannelFuture closeFuture() {
    synchronized (pipeline) {
      if (closeFuture == null) {
        closeFuture = new OperationPromise(this);
        closeFuture.setUncancellable();
        // Closing writes the phase and then reads the future, so one side sees the other.
        if (isClosed()) closeFuture.trySuccess();
      }
      return closeFuture;
    }
  }

  @Override
  public final ChannelPromise newPromise() {
    return new OperationPromise(this);
  }

  @Override
  public final ChannelPromise voidPromise() {
    ChannelPromise promise = voidPromise; // A race makes a second one, which does no harm.
    if (promise == null) voidPromise = promise = new VoidPromise(this);
    return promise;
  }

  @Override
  public final int compareTo(Channel other) {
    return id().compareTo(other.id());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other == this;
  }

  /** Not the identity hash, so that a seed repeats the order of a hash table of channels. */
  @Override
  public final int hashCode() {
    return id().hashCode();
  }

  @Override
  public final String toString() {
    var text = new StringBuilder("[id: 0x").append(id().asShortText());
    if (localAddress() != null) text.append(", L:").append(localAddress());
    if (remoteAddress() != null)
      text.append(isActive() ? " - R:" : " ! R:").append(remoteAddress());
    return text.append(']').toString();
  }
}
