package io.eddy.channel.embedded;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelMetadata;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.internal.flow.MessageOutbox;
import io.eddy.internal.flow.QueuedChannel;
import io.eddy.internal.pipeline.Config;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Throwables;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline that a test drives by hand, from one thread. What reaches either end is queued for the
 * test to read and release, and an exception that no handler takes is thrown by the next call.
 */
public class EmbeddedChannel extends QueuedChannel {
  private static final ChannelMetadata WITH_DISCONNECT = new ChannelMetadata(true);
  private static final SocketAddress ADDRESS = new EmbeddedAddress();

  private final EmbeddedEventLoop loop = new EmbeddedEventLoop();
  private final Queue<Object> inbound = new ArrayDeque<>();
  private final Queue<Object> outbound = new ArrayDeque<>();
  private final MessageOutbox outbox = new MessageOutbox(backlog);
  private final Config config;
  private final boolean hasDisconnect;
  private boolean flushing;
  private @Nullable Throwable failure;

  /** How many calls of this class are on the stack. Tasks run when the outermost one returns. */
  private int depth;

  public EmbeddedChannel() {
    this(new ChannelHandler[0]);
  }

  public EmbeddedChannel(ChannelHandler... handlers) {
    this(false, handlers);
  }

  public EmbeddedChannel(boolean hasDisconnect, ChannelHandler... handlers) {
    this(true, hasDisconnect, handlers);
  }

  @SuppressWarnings("this-escape")
  public EmbeddedChannel(boolean register, boolean hasDisconnect, ChannelHandler... handlers) {
    super(null);
    this.hasDisconnect = hasDisconnect;
    config = new Config(this);
    // Added on registration, so that an initializer's handlers come before those that follow it.
    pipeline().addLast(ChannelInitializer.of(channel -> channel.pipeline().addLast(handlers)));
    if (register) register();
  }

  /** For a channel that was made unregistered. */
  public final void register() {
    drive(() -> loop.register(this)).syncUninterruptibly();
  }

  /** Fires the messages and a read-complete. Returns whether any inbound message is waiting. */
  public boolean writeInbound(Object... messages) {
    ensureOpen();
    drive(() -> {
      for (Object message : messages) pipeline().fireChannelRead(message);
      return messages.length == 0 ? this : completeRead();
    });
    checkException();
    return !inbound.isEmpty();
  }

  /** Fires one message, without a read-complete. The future has any failure. */
  public ChannelFuture writeOneInbound(Object message) {
    if (!isOpen()) return newFailedFuture(closedException());
    drive(() -> pipeline().fireChannelRead(message));
    Throwable cause = takeFailure();
    return cause == null ? newSucceededFuture() : newFailedFuture(cause);
  }

  public EmbeddedChannel flushInbound() {
    ensureOpen();
    drive(this::completeRead);
    checkException();
    return this;
  }

  private Channel completeRead() {
    pipeline().fireChannelReadComplete();
    readIfAuto();
    return this;
  }

  /** Writes the messages and flushes. Returns whether any outbound message is waiting. */
  public boolean writeOutbound(Object... messages) {
    ensureOpen();
    drive(() -> {
      for (Object message : messages) write(message).addListener(this::recordFailure);
      return messages.length == 0 ? this : flush();
    });
    checkException();
    return !outbound.isEmpty();
  }

  private void recordFailure(Future<?> write) {
    Throwable cause = write.cause();
    if (cause != null) unhandledException(cause);
  }

  /** Writes one message, without a flush. */
  public ChannelFuture writeOneOutbound(Object message) {
    return write(message);
  }

  public EmbeddedChannel flushOutbound() {
    ensureOpen();
    flush();
    checkException();
    return this;
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> @Nullable T readInbound() {
    return (T) inbound.poll();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> @Nullable T readOutbound() {
    return (T) outbound.poll();
  }

  public Queue<Object> inboundMessages() {
    return inbound;
  }

  public Queue<Object> outboundMessages() {
    return outbound;
  }

  /** Closes the channel. Returns whether any message is left to read. */
  public boolean finish() {
    close();
    checkException();
    return !inbound.isEmpty() || !outbound.isEmpty();
  }

  public boolean finishAndReleaseAll() {
    try {
      return finish();
    } finally {
      releaseInbound();
      releaseOutbound();
    }
  }

  /** Returns whether there was anything to release. */
  public boolean releaseInbound() {
    return releaseAll(inbound);
  }

  public boolean releaseOutbound() {
    return releaseAll(outbound);
  }

  private static boolean releaseAll(Queue<Object> messages) {
    boolean any = !messages.isEmpty();
    while (!messages.isEmpty()) ReferenceCountUtil.release(messages.remove());
    return any;
  }

  /** Throws the exception that reached the end of the pipeline, if one did. */
  public void checkException() {
    Throwable cause = takeFailure();
    if (cause != null) throw Throwables.sneak(cause);
  }

  private @Nullable Throwable takeFailure() {
    Throwable cause = failure;
    failure = null;
    return cause;
  }

  protected final void ensureOpen() {
    if (isOpen()) return;
    checkException();
    throw Throwables.sneak(closedException());
  }

  // Tasks and time

  /** Runs the queued tasks, and the timers that are due. */
  public void runPendingTasks() {
    depth++;
    try {
      loop.runTasks();
      loop.runTimers();
      loop.runTasks();
    } catch (RuntimeException thrown) {
      unhandledException(thrown);
    } finally {
      depth--;
    }
    if (phase() == Phase.CLOSED) loop.cancelTimers();
  }

  /** Runs due timers. Returns the nanoseconds until the next one, or -1 if there is none. */
  public long runScheduledPendingTasks() {
    return loop.runTimers();
  }

  public boolean hasPendingTasks() {
    return loop.hasWork();
  }

  /** Moves the clock on. Timers that become due wait for {@link #runPendingTasks}. */
  public void advanceTimeBy(long duration, TimeUnit unit) {
    loop.advance(unit.toNanos(duration));
  }

  /** Stops the clock, so that only {@link #advanceTimeBy} moves it. */
  public void freezeTime() {
    loop.freeze(true);
  }

  public void unfreezeTime() {
    loop.freeze(false);
  }

  private <T> T drive(Supplier<T> operation) {
    depth++;
    try {
      return operation.get();
    } finally {
      if (--depth == 0) runPendingTasks();
    }
  }

  @Override
  public ChannelFuture write(Object message, ChannelPromise promise) {
    return drive(() -> pipeline().write(message, promise));
  }

  @Override
  public ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
    return drive(() -> pipeline().writeAndFlush(message, promise));
  }

  @Override
  public Channel flush() {
    return drive(() -> pipeline().flush().channel());
  }

  @Override
  public ChannelFuture close(ChannelPromise promise) {
    return drive(() -> pipeline().close(promise));
  }

  @Override
  public ChannelFuture disconnect(ChannelPromise promise) {
    return drive(() -> pipeline().disconnect(promise));
  }

  // The ends of the pipeline

  /** Receives each message that passes the last handler. */
  protected void handleInboundMessage(Object message) {
    inbound.add(message);
  }

  /** Receives each message that is flushed past the first handler. */
  protected void handleOutboundMessage(Object message) {
    outbound.add(message);
  }

  @Override
  protected final void unhandledMessage(Object message) {
    handleInboundMessage(message);
  }

  @Override
  protected final void unhandledException(Throwable cause) {
    if (failure == null) failure = cause;
    else if (failure != cause) failure.addSuppressed(cause);
  }

  @Override
  protected void doWrite(Object message, ChannelPromise promise) {
    if (!isOpen() || !promise.setUncancellable()) {
      refuse(message, promise, closedException());
      return;
    }
    outbox.add(message, promise);
    backlog.checkUnwritable(outbox.pendingBytes(true));
  }

  @Override
  protected void doFlush() {
    outbox.flush();
    if (flushing) return; // A listener flushed: the loop below takes its writes, without recursion.
    flushing = true;
    try {
      while (outbox.sendable() > 0) {
        handleOutboundMessage(outbox.take());
        outbox.completeSent();
        backlog.checkWritable(outbox.pendingBytes(true));
      }
    } finally {
      flushing = false;
    }
  }

  @Override
  protected void doClose() {
    backlog.shut();
    doFlush();
    closed();
  }

  @Override
  protected void doAbandon() {
    backlog.shut();
  }

  @Override
  protected final Config options() {
    return config;
  }

  @Override
  protected boolean isCompatible(EventLoop candidate) {
    return candidate == loop;
  }

  @Override
  protected void doRegister() {
    if (!isActive()) activate();
  }

  @Override
  protected void doDeregister() {
    deregistered();
  }

  @Override
  protected void doBind(SocketAddress local, ChannelPromise promise) {
    promise.trySuccess();
  }

  @Override
  protected void doConnect(
      SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
    promise.trySuccess();
  }

  @Override
  protected void doRead() {}

  @Override
  public ChannelConfig config() {
    return config;
  }

  @Override
  public ChannelMetadata metadata() {
    return hasDisconnect ? WITH_DISCONNECT : super.metadata();
  }

  @Override
  public @Nullable SocketAddress localAddress() {
    return ADDRESS;
  }

  @Override
  public @Nullable SocketAddress remoteAddress() {
    return ADDRESS;
  }

  private static final class EmbeddedAddress extends SocketAddress {
    private static final long serialVersionUID = 1;

    @Override
    public String toString() {
      return "embedded";
    }
  }
}
