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
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline that a test drives by hand, from one thread, with no socket. What reaches either end
 * is queued for the test to read and release. An exception that no handler takes is thrown by
 * {@link #writeInbound}, {@link #writeOutbound}, {@link #finish} or {@link #checkException}.
 *
 * {@snippet :
 * var test = new EmbeddedChannel(handler);
 * test.writeInbound(Unpooled.copiedBuffer("ping", UTF_8));
 * ByteBuf reply = test.readOutbound();
 * assert reply.toString(UTF_8).equals("pong");
 * reply.release();
 * test.finishAndReleaseAll();
 * }
 *
 * <p>Tasks, and timers that are due, run at the end of each operation. The clock is the real one
 * until you call {@link #freezeTime} or {@link #advanceTimeBy}.
 */
public class EmbeddedChannel extends QueuedChannel {
  private static final ChannelMetadata WITH_DISCONNECT = new ChannelMetadata(true);
  private static final SocketAddress ADDRESS = new EmbeddedAddress();

  /** A task that writes runs the next task inside that write. Past this, the tasks take turns. */
  private static final int MOST_NESTED_RUNS = 32;

  private final EmbeddedEventLoop loop = new EmbeddedEventLoop();
  private final Queue<Object> inbound = new ArrayDeque<>();
  private final Queue<Object> outbound = new ArrayDeque<>();
  private final MessageOutbox outbox = new MessageOutbox(backlog);
  private final Config config;
  private final boolean hasDisconnect;
  private boolean flushing;
  private @Nullable Throwable failure;

  /** How many operations are on the stack. Tasks run when the outermost one returns. */
  private int depth;

  private int nestedRuns;
  private boolean cancelsTimers;

  public EmbeddedChannel() {
    this(new ChannelHandler[0]);
  }

  /**
   * Makes an active channel with these handlers, which get their first events before this returns.
   */
  public EmbeddedChannel(ChannelHandler... handlers) {
    this(false, handlers);
  }

  /**
   * With {@code hasDisconnect}, {@code disconnect()} leaves the channel open, as it does a UDP
   * socket.
   */
  public EmbeddedChannel(boolean hasDisconnect, ChannelHandler... handlers) {
    this(true, hasDisconnect, handlers);
  }

  /**
   * Unless {@code register} is true, the handlers are not added until {@link #register} is called.
   */
  @SuppressWarnings("this-escape")
  public EmbeddedChannel(boolean register, boolean hasDisconnect, ChannelHandler... handlers) {
    super(null);
    this.hasDisconnect = hasDisconnect;
    config = new Config(this);
    // Added on registration, so that an initializer's handlers come before those that follow it.
    pipeline().addLast(ChannelInitializer.of(channel -> channel.pipeline().addLast(handlers)));
    if (register) register();
  }

  /** Registers a channel that was made unregistered, which makes it active. */
  public final void register() {
    ChannelPromise registration = newPromise();
    drive(() -> loop.register(this, registration));
    registration.syncUninterruptibly();
  }

  /**
   * Gives the messages to the first handler, as if they had been read, and then fires a
   * read-complete. The pipeline takes them over. Returns whether {@link #readInbound} has anything.
   */
  public boolean writeInbound(Object... messages) {
    ensureOpen();
    if (messages.length > 0) {
      drive(() -> {
        for (Object message : messages) pipeline().fireChannelRead(message);
        if (isOpen()) completeRead();
        checkException();
      });
    }
    return !inbound.isEmpty();
  }

  /** Fires one message, without a read-complete. The future has any failure. */
  public ChannelFuture writeOneInbound(Object message) {
    if (!isOpen()) return closedFuture();
    drive(() -> pipeline().fireChannelRead(message));
    return outcome();
  }

  /** Fires a read-complete, and throws any exception that no handler has taken. */
  public EmbeddedChannel flushInbound() {
    return driveIfOpen(this::completeRead);
  }

  private void completeRead() {
    pipeline().fireChannelReadComplete();
    readIfAuto();
    runPendingTasks();
  }

  /**
   * Writes the messages, up to a null, and flushes. The pipeline takes them over, and a failed
   * write is thrown. Returns whether {@link #readOutbound} has anything.
   */
  public boolean writeOutbound(Object... messages) {
    ensureOpen();
    if (messages.length == 0) return !outbound.isEmpty();
    List<ChannelFuture> writes = new ArrayList<>();
    drive(() -> {
      for (int i = 0; i < messages.length && messages[i] != null; i++)
        writes.add(write(messages[i]));
      flushAfterTasks();
    });
    for (ChannelFuture write : writes) write.addListener(this::recordFailure);
    checkException();
    return !outbound.isEmpty();
  }

  private void recordFailure(Future<?> write) {
    Throwable cause = write.cause();
    if (cause != null) unhandledException(cause);
  }

  /** Writes one message, without a flush. */
  public ChannelFuture writeOneOutbound(Object message) {
    return isOpen() ? write(message) : closedFuture();
  }

  /** Flushes, and throws any exception that no handler has taken. */
  public EmbeddedChannel flushOutbound() {
    return driveIfOpen(this::flushAfterTasks);
  }

  /** A handler may be passing writes on from tasks. */
  private void flushAfterTasks() {
    runPendingTasks();
    flush();
  }

  /** Takes the oldest message that passed the last handler, or null. The caller releases it. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> @Nullable T readInbound() {
    return (T) inbound.poll();
  }

  /** Takes the oldest message that was written and flushed, or null. The caller releases it. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> @Nullable T readOutbound() {
    return (T) outbound.poll();
  }

  /** The live queue behind {@link #readInbound}. */
  public Queue<Object> inboundMessages() {
    return inbound;
  }

  /** The live queue behind {@link #readOutbound}. */
  public Queue<Object> outboundMessages() {
    return outbound;
  }

  /** Closes the channel. Returns whether any message is left to read. */
  public boolean finish() {
    close();
    checkException();
    return !inbound.isEmpty() || !outbound.isEmpty();
  }

  /**
   * Like {@link #finish}, and then releases the messages that were left. Returns whether there were
   * any.
   */
  public boolean finishAndReleaseAll() {
    try {
      return finish();
    } finally {
      releaseInbound();
      releaseOutbound();
    }
  }

  /** Releases the unread inbound messages, and returns whether there were any. */
  public boolean releaseInbound() {
    return releaseAll(inbound);
  }

  /** Releases the unread outbound messages, and returns whether there were any. */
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

  /** Throws {@link ClosedChannelException} if the channel has closed. */
  protected final void ensureOpen() {
    if (isOpen()) return;
    unhandledException(closedException());
    checkException();
  }

  private ChannelFuture closedFuture() {
    drive(() -> unhandledException(closedException()));
    return outcome();
  }

  private ChannelFuture outcome() {
    Throwable cause = takeFailure();
    return cause == null ? newSucceededFuture() : newFailedFuture(cause);
  }

  // Tasks and time

  /** Runs the queued tasks, and then the timers that are due. */
  public void runPendingTasks() {
    nestedRuns++;
    try {
      recordingFailure(loop::runTasks);
      recordingFailure(loop::runTimers);
    } finally {
      nestedRuns--;
    }
  }

  private void recordingFailure(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException thrown) {
      unhandledException(thrown);
    }
  }

  /** Runs due timers. Returns the nanoseconds until the next one, or -1 if there is none. */
  public long runScheduledPendingTasks() {
    return loop.runTimers();
  }

  /** Whether a task is queued or a timer is due. */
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

  /** Lets the clock run again, from where it stands. */
  public void unfreezeTime() {
    loop.freeze(false);
  }

  private void drive(Runnable operation) {
    depth++;
    try {
      operation.run();
    } finally {
      if (--depth == 0 && nestedRuns < MOST_NESTED_RUNS) runPendingTasks();
      // A handler that holds a close back needs its timer, or the close would never end.
      if (depth == 0 && cancelsTimers && isClosed()) loop.cancelTimers();
    }
  }

  private EmbeddedChannel driveIfOpen(Runnable operation) {
    drive(isOpen() ? operation : () -> unhandledException(closedException()));
    checkException();
    return this;
  }

  @Override
  public ChannelFuture write(Object message, ChannelPromise promise) {
    drive(() -> pipeline().write(message, promise));
    return promise;
  }

  @Override
  public ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
    drive(() -> pipeline().writeAndFlush(message, promise));
    return promise;
  }

  @Override
  public Channel flush() {
    drive(() -> pipeline().flush());
    return this;
  }

  @Override
  public Channel read() {
    drive(() -> pipeline().read());
    return this;
  }

  @Override
  public ChannelFuture deregister(ChannelPromise promise) {
    drive(() -> pipeline().deregister(promise));
    return promise;
  }

  /** Runs what is due, closes, and cancels the timers that are left once it is closed. */
  @Override
  public ChannelFuture close(ChannelPromise promise) {
    drive(() -> {
      runPendingTasks();
      cancelsTimers = true;
      pipeline().close(promise);
    });
    return promise;
  }

  @Override
  public ChannelFuture disconnect(ChannelPromise promise) {
    cancelsTimers |= !hasDisconnect;
    drive(() -> pipeline().disconnect(promise));
    return promise;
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
    drive(() -> queue(message, promise));
  }

  private void queue(Object message, ChannelPromise promise) {
    if (!isOpen() || !promise.setUncancellable()) {
      refuse(message, promise, closedException());
      return;
    }
    outbox.add(message, promise);
    backlog.checkUnwritable(outbox.pendingBytes(true));
  }

  @Override
  protected void doFlush() {
    drive(this::sendQueued);
  }

  private void sendQueued() {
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
  protected final void beginClose(ChannelPromise promise) {
    drive(() -> super.beginClose(promise));
  }

  @Override
  protected final void beginDeregister(ChannelPromise promise) {
    drive(() -> super.beginDeregister(promise));
  }

  @Override
  protected void doClose() {
    backlog.shut();
    sendQueued();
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
    drive(promise::trySuccess);
  }

  @Override
  protected void doConnect(
      SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
    drive(promise::trySuccess);
  }

  @Override
  protected void doRead() {
    drive(() -> {});
  }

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
