package io.eddy.internal.pipeline;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandler;
import io.eddy.channel.ChannelOutboundHandler;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.internal.QueuesWrites;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Handles;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.Reader;
import io.eddy.util.internal.Simulator;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A link of the pipeline. It carries each event or operation to the next link that handles it. */
final class Context implements ChannelHandlerContext, Reader {
  private static final Log LOG = new Log(ChannelPipeline.class);
  private static final VarHandle PREVIOUS =
      Handles.field(MethodHandles.lookup(), "previous", Context.class);
  private static final VarHandle NEXT =
      Handles.field(MethodHandles.lookup(), "next", Context.class);
  private static final VarHandle REMOVED =
      Handles.field(MethodHandles.lookup(), "removed", boolean.class);

  /** What a channelRead adds to {@link #calls}. A count of its own would make every link larger. */
  static final byte READ_CALL = 16;

  final BaseChannel channel;
  final ChannelHandler handler;

  // What the pipeline calls: the handler, or its Offload. They are set before it gets events, and
  // typed because a cast to an interface costs as much as the call.
  private ChannelInboundHandler inbound;
  private ChannelOutboundHandler outbound;

  // The pipeline's lock guards changes to these. A removed link keeps its neighbours, so that an
  // event which is under way can still leave it.
  @SuppressWarnings("NullAway.Init") // set through PREVIOUS
  volatile Context previous;

  @SuppressWarnings("NullAway.Init") // set through NEXT
  volatile Context next;

  @Nullable String name;
  boolean listed = true;

  /** What the handler gets: nothing before handlerAdded or after removal. The loop owns it. */
  int events;

  boolean added;
  volatile boolean removed;

  /**
   * The handler's calls that are on the loop's stack: reads in the upper four bits, and others in
   * the lower. The watchdog reads it, to name the handler that blocks a loop.
   */
  byte calls;

  Context(BaseChannel channel, @Nullable String name, ChannelHandler handler) {
    this.channel = channel;
    this.name = name;
    this.handler = handler;
    inbound = handler instanceof ChannelInboundHandler own ? own : Ends.INSTANCE;
    outbound = handler instanceof ChannelOutboundHandler own ? own : Ends.INSTANCE;
  }

  // Readers need only see a link whole, and a fence for each of these stores would be a large part
  // of what a short-lived channel costs.

  void setPrevious(Context link) {
    PREVIOUS.setRelease(this, link);
  }

  void setNext(Context link) {
    NEXT.setRelease(this, link);
  }

  void retire() {
    events = 0;
    REMOVED.setRelease(this, true);
  }

  void offload(EventExecutorGroup group, EventExecutor executor) {
    var offload = new Offload(group, executor, this);
    inbound = offload;
    outbound = offload;
  }

  ChannelHandler callee() {
    return inbound instanceof Offload ? inbound : handler;
  }

  boolean isEnd() {
    return handler == Ends.INSTANCE;
  }

  boolean isReading() {
    return (calls & -READ_CALL) != 0;
  }

  boolean mayBeFiring() {
    return calls != 0 && (events & Events.MESSAGE) != 0;
  }

  boolean writesToChannel() {
    return channel.inLoop() && previousFor(Events.WRITE).isEnd();
  }

  private Context nextFor(int event) {
    Context link = next;
    while ((link.events & event) == 0) link = link.next;
    return link;
  }

  private Context previousFor(int event) {
    Context link = previous;
    while ((link.events & event) == 0) link = link.previous;
    return link;
  }

  /** Whether an operation from here must pass a handler that runs on the calling thread. */
  boolean leadsThroughCurrentThread() {
    for (Context link = previous; !link.isEnd(); link = link.previous) {
      if (link.inbound instanceof Offload offload
          && (link.events & Events.OUTBOUND) != 0
          && offload.executor.inEventLoop()) return true;
    }
    return false;
  }

  boolean mayQueueWrites() {
    return (events & Events.WRITE) != 0
        && (handler instanceof QueuesWrites || inbound instanceof Offload);
  }

  /** Runs {@code then}, on any thread, once the writes that have reached this link have left it. */
  void afterQueuedWrites(Runnable then) {
    Runnable ask =
        () -> {
          if (!(handler instanceof QueuesWrites holder) || isRemoved()) then.run();
          else if (!holder.afterQueuedWrites(this, then))
            next.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(_ -> then.run());
        };
    if (inbound instanceof Offload offload) offload.always(ask);
    else ask.run();
  }

  // Events. The two on the hot path have their own methods, and the rest share one.

  @Override
  public ChannelHandlerContext fireChannelRead(Object message) {
    requireNonNull(message, "message");
    if (!channel.inLoop()) return fireLater(Events.MESSAGE, message);
    Callers callers = channel.callers;
    if (callers != null && callers.stops(this, message)) return this;
    Context link = nextFor(Events.MESSAGE);
    link.calls += READ_CALL;
    try {
      link.recordReader(message);
      link.inbound.channelRead(link, message);
    } catch (Throwable failure) {
      link.caught(failure);
    }
    link.calls -= READ_CALL;
    return this;
  }

  /** Records this handler in the buffer, so that a leak report can name the last one to read it. */
  private void recordReader(Object message) {
    if (isEnd()) return;
    try {
      if (message instanceof ByteBuf buffer) buffer.touch(this);
      else if (message instanceof ByteBufHolder holder) holder.touch(this);
    } catch (RuntimeException _) {
      // A holder that cannot be touched is still a message.
    }
  }

  @Override
  public String handlerName() {
    return handler.getClass().getName();
  }

  @Override
  public ChannelHandlerContext fireChannelReadComplete() {
    if (!channel.inLoop()) return fireLater(Events.READ_COMPLETE, this);
    Context link = nextFor(Events.READ_COMPLETE);
    link.calls++;
    try {
      link.inbound.channelReadComplete(link);
    } catch (Throwable failure) {
      link.caught(failure);
    }
    link.calls--;
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelRegistered() {
    return fire(Events.REGISTERED, this);
  }

  @Override
  public ChannelHandlerContext fireChannelUnregistered() {
    return fire(Events.UNREGISTERED, this);
  }

  @Override
  public ChannelHandlerContext fireChannelActive() {
    return fire(Events.ACTIVE, this);
  }

  @Override
  public ChannelHandlerContext fireChannelInactive() {
    return fire(Events.INACTIVE, this);
  }

  @Override
  public ChannelHandlerContext fireChannelWritabilityChanged() {
    return fire(Events.WRITABILITY, this);
  }

  @Override
  public ChannelHandlerContext fireUserEventTriggered(Object event) {
    return fire(Events.USER_EVENT, requireNonNull(event, "event"));
  }

  @Override
  public ChannelHandlerContext fireExceptionCaught(Throwable cause) {
    return fire(Events.EXCEPTION, requireNonNull(cause, "cause"));
  }

  private Context fire(int event, Object argument) {
    return channel.inLoop() ? dispatch(event, argument) : fireLater(event, argument);
  }

  private Context dispatch(int event, Object argument) {
    if (event == Events.MESSAGE) return (Context) fireChannelRead(argument);
    Context link = nextFor(event);
    link.calls++;
    try {
      switch (event) {
        case Events.EXCEPTION -> link.caught((Throwable) argument);
        case Events.REGISTERED -> link.inbound.channelRegistered(link);
        case Events.UNREGISTERED -> link.inbound.channelUnregistered(link);
        case Events.ACTIVE -> link.inbound.channelActive(link);
        case Events.INACTIVE -> link.inbound.channelInactive(link);
        case Events.READ_COMPLETE -> link.inbound.channelReadComplete(link);
        case Events.USER_EVENT -> link.inbound.userEventTriggered(link, argument);
        default -> link.inbound.channelWritabilityChanged(link);
      }
    } catch (Throwable failure) {
      link.caught(failure);
    }
    link.calls--;
    return this;
  }

  private Context fireLater(int event, Object argument) {
    if (event == Events.MESSAGE && inbound instanceof Offload offload) {
      offload.passOn(argument);
    } else if (!channel.later(() -> fire(event, argument))) {
      // The loop ended while these were with an offloaded handler, and the rest still need them.
      if (event == Events.INACTIVE || event == Events.UNREGISTERED)
        return dispatch(event, argument);
      if (event == Events.EXCEPTION)
        LOG.warn(channel + " failed after its loop ended", (Throwable) argument);
      ReferenceCountUtil.safeRelease(argument);
    }
    return this;
  }

  /** Gives a failure to this handler or, if it takes none, to the next that does. */
  private void caught(Throwable cause) {
    Context link = (events & Events.EXCEPTION) != 0 ? this : nextFor(Events.EXCEPTION);
    link.tellFailure(link.callee(), cause);
  }

  /** A failure of the channel's own goes to all the handlers. */
  private void caughtOutbound(Throwable cause) {
    if (isEnd()) dispatch(Events.EXCEPTION, cause);
    else caught(cause);
  }

  void tellFailure(ChannelHandler receiver, Throwable cause) {
    Simulator simulator = Simulator.current();
    if (simulator != null && simulator.isUnwinding()) return;
    Simulator.reportThrown(cause, true);
    try {
      receiver.exceptionCaught(this, cause);
    } catch (Throwable second) {
      LOG.warn(handler.getClass().getName() + ".exceptionCaught threw on " + channel, second);
      if (second != cause) LOG.warn("It was handling this failure", cause);
    }
  }

  // Operations

  @Override
  public ChannelFuture write(Object message, ChannelPromise promise) {
    return write(message, promise, false);
  }

  @Override
  public ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
    return write(message, promise, true);
  }

  private ChannelFuture write(Object message, ChannelPromise promise, boolean flush) {
    requireNonNull(message, "message");
    boolean admitted = false;
    boolean inLoop;
    try {
      inLoop = channel.inLoop();
      admitted = isPending(promise);
    } finally {
      if (!admitted) ReferenceCountUtil.safeRelease(message);
    }
    if (!admitted) return promise;
    if (promise instanceof OperationPromise own) own.markAsWrite(message);
    if (!inLoop) {
      if (promise instanceof OperationPromise own) own.origin = this;
      channel.writeLater(this, message, promise, flush);
      return promise;
    }
    // The flush is for the same handler, even if that changes the pipeline during the write.
    Context first = previousFor(flush ? Events.WRITE | Events.FLUSH : Events.WRITE);
    int taken = first.events;
    Context link = (taken & Events.WRITE) != 0 ? first : first.previousFor(Events.WRITE);
    link.calls++;
    try {
      link.outbound.write(link, message, promise);
    } catch (Throwable failure) {
      fail(promise, failure);
    }
    link.calls--;
    if (flush) flushAt((taken & Events.FLUSH) != 0 ? first : first.previousFor(Events.FLUSH));
    return promise;
  }

  @Override
  public ChannelHandlerContext flush() {
    if (channel.inLoop()) flushAt(previousFor(Events.FLUSH));
    else channel.flushLater(this);
    return this;
  }

  private static void flushAt(Context link) {
    link.calls++;
    try {
      link.outbound.flush(link);
    } catch (Throwable failure) {
      link.caughtOutbound(failure);
    }
    link.calls--;
  }

  @Override
  public ChannelHandlerContext read() {
    if (!channel.inLoop()) return later(this::read);
    Context link = previousFor(Events.READ);
    link.calls++;
    try {
      link.outbound.read(link);
    } catch (Throwable failure) {
      link.caughtOutbound(failure);
    }
    link.calls--;
    return this;
  }

  /** For operations that mean nothing once the loop has ended. */
  private Context later(Essential operation) {
    channel.later(operation);
    return this;
  }

  @Override
  public ChannelFuture bind(SocketAddress local, ChannelPromise promise) {
    return perform(Events.BIND, requireNonNull(local, "localAddress"), null, promise);
  }

  @Override
  public ChannelFuture connect(
      SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
    return perform(Events.CONNECT, requireNonNull(remote, "remoteAddress"), local, promise);
  }

  @Override
  public ChannelFuture disconnect(ChannelPromise promise) {
    return channel.metadata().hasDisconnect()
        ? perform(Events.DISCONNECT, null, null, promise)
        : close(promise);
  }

  @Override
  public ChannelFuture close(ChannelPromise promise) {
    return channel.closeIfNeverRegistered(promise)
        ? promise
        : perform(Events.CLOSE, null, null, promise);
  }

  @Override
  public ChannelFuture deregister(ChannelPromise promise) {
    return perform(Events.DEREGISTER, null, null, promise);
  }

  private ChannelFuture perform(
      int operation,
      @Nullable SocketAddress address,
      @Nullable SocketAddress local,
      ChannelPromise promise) {
    if (!isPending(promise)) return promise;
    if (!channel.inLoop()) {
      if (promise instanceof OperationPromise own) own.origin = this;
      if (!channel.later(() -> perform(operation, address, local, promise))) {
        if (operation == Events.CLOSE) channel.closeWithLoop(promise);
        else promise.tryFailure(channel.loopEnded());
      }
      return promise;
    }
    Context link = previousFor(operation);
    link.calls++;
    try {
      switch (operation) {
        case Events.BIND -> link.outbound.bind(link, requireNonNull(address), promise);
        case Events.CONNECT -> link.outbound.connect(link, requireNonNull(address), local, promise);
        case Events.DISCONNECT -> link.outbound.disconnect(link, promise);
        case Events.CLOSE -> link.outbound.close(link, promise);
        default -> link.outbound.deregister(link, promise);
      }
    } catch (Throwable failure) {
      fail(promise, failure);
    }
    link.calls--;
    return promise;
  }

  /** False if the promise was cancelled. Throws if it is otherwise unfit. */
  private boolean isPending(ChannelPromise promise) {
    if (promise.channel() != channel) {
      throw new IllegalArgumentException(
          "The promise is for " + promise.channel() + ", not " + channel);
    }
    if (!promise.isDone()) return true;
    if (promise.isCancelled()) return false;
    throw new IllegalArgumentException("The promise is already done: " + promise);
  }

  private void fail(ChannelPromise promise, Throwable failure) {
    Simulator.reportThrown(failure, true);
    if (!promise.tryFailure(failure) && !promise.isVoid()) {
      LOG.warn("A handler of " + channel + " threw after its promise was done", failure);
    }
  }

  @Override
  public ChannelPromise newPromise() {
    return inbound instanceof Offload offload
        ? new OperationPromise(channel, offload.executor)
        : channel.newPromise();
  }

  @Override
  public ChannelPromise voidPromise() {
    return channel.voidPromise();
  }

  @Override
  public Channel channel() {
    return channel;
  }

  @Override
  public ChannelPipeline pipeline() {
    return channel.pipeline();
  }

  @Override
  public EventExecutor executor() {
    return inbound instanceof Offload offload ? offload.executor : channel.eventLoop();
  }

  @Override
  public String name() {
    return channel.pipeline.nameOf(this);
  }

  @Override
  public ChannelHandler handler() {
    return handler;
  }

  @Override
  public boolean isRemoved() {
    return inbound instanceof Offload offload ? offload.isRemoved() : removed;
  }

  @Override
  public String toString() {
    return "ChannelHandlerContext(" + name() + ", " + channel + ')';
  }
}
