package io.eddy.internal.stream;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.FileRegion;
import io.eddy.channel.socket.ChannelOutputShutdownEvent;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.internal.loop.Reactor;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.PromiseNotifier;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Essential;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ConnectionPendingException;
import java.nio.channels.NotYetConnectedException;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A connection: how it opens, half-closes and closes. */
public abstract class StreamChannel extends WritingChannel implements DuplexChannel {

  private static final byte[] NO_HEAD = {};
  final Outbox outbox = new Outbox(this);
  final Inbox inbox = new Inbox(this);

  /** Lets handlers write just before the output ends. */
  @Nullable Runnable lastWrites;

  /** Most channels never relay or pause, and so never have one. */
  private @Nullable Throttle throttle;

  private volatile @Nullable SocketAddress remote;
  private volatile boolean outputShutDown;
  private @Nullable Connector connector;

  /** Stays true while the channel closes, unlike isActive(). */
  private boolean connected;

  /** A shutdownOutput that is waiting for the queue to drain. */
  private @Nullable ChannelPromise outputEnding;

  /** Set as the socket is let go, which is before the phase says so. */
  private boolean finished;

  @SuppressWarnings("this-escape")
  StreamChannel(@Nullable Channel parent) {
    super(parent);
  }

  /** Makes this the channel of an accepted socket. */
  final void adopt(Socket accepted, @Nullable SocketAddress knownLocal) {
    socket = accepted;
    local = knownLocal != null ? knownLocal : accepted.localAddress();
    // Asked for now, because handlers want it most when the connection has gone.
    if (!accepted.remembersPeer()) remote = accepted.remoteAddress();
    connected = true;
    activate();
  }

  final Throttle throttle() {
    if (throttle == null) throttle = new Throttle(this);
    return throttle;
  }

  /** Pauses reading if what the last read caused has piled up. */
  final void afterRead() {
    if (throttle != null || backlog.replyBytes() > settings().readPauseBytes)
      throttle().afterRead();
  }

  /** Resumes whoever need no longer wait for the queue. */
  final void queueShrank() {
    if (throttle != null) throttle.queueShrank();
  }

  final boolean isPausedWithProgress() {
    return inbox.isPausedByHandlers() || (throttle != null && throttle.isPausedWithProgress());
  }

  final boolean isConnected() {
    return connected;
  }

  @Override
  final Intake intake() {
    return inbox;
  }

  @Override
  protected final void doRegister() throws IOException {
    super.doRegister();
    outbox.attach();
  }

  @Override
  protected final void doDeregister() {
    super.doDeregister();
    outbox.detach();
    if (connector != null) abort(new ClosedException(this, "was deregistered while connecting"));
  }

  // Connecting

  @Override
  protected final void doBind(SocketAddress address, ChannelPromise promise) throws IOException {
    checkUsable(address);
    bindSocket(address);
    promise.trySuccess();
  }

  @Override
  protected final void doConnect(
      SocketAddress to, @Nullable SocketAddress from, ChannelPromise promise) throws IOException {
    checkUsable(to);
    if (connected) throw new AlreadyConnectedException();
    if (connector != null) throw new ConnectionPendingException();
    connector = new Connector(this, to, from, promise.unvoid());
    connector.start();
  }

  /** A socket whose connect has failed cannot be used again. */
  final void replaceSocket() throws IOException {

    closeSocket();
    options().install(reactor().driver().open(kind()));
    link = reactor().driver().attach(socket(), inbox);
  }

  final void connected(SocketAddress to, ChannelPromise promise) {
    connector = null;
    connected = true;
    local = socket().localAddress();
    remote = forDriver(to);
    activate();
    promise.trySuccess();
    announceActive();
    inbox.update();
    outbox.sendNow();
  }

  final void writable() {
    if (connector != null) connector.finish();
    else outbox.sendNow();
  }

  // Writing

  @Override
  protected final void doWrite(Object message, ChannelPromise promise) {
    enqueue(NO_HEAD, 0, message, promise);
  }

  final void enqueue(byte[] head, int headLength, Object message, ChannelPromise promise) {
    if (backlog.isShut()) {
      refuse(message, promise, whyShut());
    } else if (!(message instanceof ByteBuf) && !(message instanceof FileRegion)) {
      refuse(message, promise, unsupported(message, "ByteBuf"));
    } else if (promise.setUncancellable()) {
      outbox.write(head, headLength, message, promise);
    } else {
      ReferenceCountUtil.release(message);
    }
  }

  @Override
  final void arrive(TransitWrite write) {
    boolean isReply = write.isReply;
    Reactor loop = reactor();
    if (isReply) loop.reader(inbox);
    write.perform();
    loop.reader(null);
    if (isReply) afterRead();
    // A handler may have kept the message, in which case no send will ever report the room it left.
    if (!backlog.isWritable() || (throttle != null && throttle.hasWaiters())) outbox.defer();
  }

  @Override
  final void settleSoon() {
    outbox.defer();
  }

  @Override
  final void flushNow() {
    outbox.flushNow();
  }

  @Override
  final long unsharedCharge() {
    return outbox.unsharedCharge();
  }

  @Override
  final void dropBytes() {
    outbox.dropBytes();
  }

  @Override
  protected final void doFlush() {
    if (connected || connector != null) outbox.flush();
    else if (!outbox.isEmpty()) outbox.fail(new NotYetConnectedException());
  }

  @Override
  protected final void completeFlushes() {
    outbox.sendNow();
    outbox.completeSent(); // Even inside a listener, where sendNow leaves that for later.
  }

  final void outboxShrank() {
    queueShrank();
    if (!outbox.isEmpty() || backlog.isEvicted()) return;
    if (outputEnding != null) endOutput(outputEnding);
    if (phase() == Phase.CLOSING) finish(null);
  }

  final void sendFailed(IOException failure) {
    if (settings().get(ChannelOption.AUTO_CLOSE) || !isOpen()) {
      abort(failure);
      return;
    }
    backlog.shut();
    outputShutDown = true;
    ChannelPromise waiting = outputEnding;
    outputEnding = null;
    outbox.fail(failure);
    queueShrank();
    if (waiting != null) waiting.tryFailure(failure);
    pipeline().fireUserEventTriggered(ChannelOutputShutdownEvent.INSTANCE);
  }

  // Half-closing

  @Override
  public final ChannelFuture shutdownInput(ChannelPromise promise) {
    if (readyToShutDown(promise, () -> shutdownInput(promise))) {
      inbox.shutDown();
      promise.trySuccess();
    }
    return promise;
  }

  @Override
  public final ChannelFuture shutdownOutput(ChannelPromise promise) {
    if (!readyToShutDown(promise, () -> shutdownOutput(promise))) return promise;
    if (backlog.isShut()) beginEndingOutput(promise);
    else afterHeldWrites(() -> beginEndingOutput(promise));
    return promise;
  }

  private void beginEndingOutput(ChannelPromise promise) {
    if (lastWrites != null && inLoop() && isActive() && !backlog.isShut()) lastWrites.run();
    if (!readyToShutDown(promise, () -> beginEndingOutput(promise))) return;
    if (outputEnding != null) {
      outputEnding.addListener(new PromiseNotifier<Void, ChannelFuture>(promise));
    } else if (outputShutDown) {
      promise.trySuccess();
    } else {
      outputEnding = promise.unvoid();
      backlog.shut();
      outbox.flushNow();
      outboxShrank();
    }
  }

  private boolean readyToShutDown(ChannelPromise promise, Essential again) {
    if (!inLoop()) {
      if (!later(again)) promise.tryFailure(loopEnded());
      return false;
    }
    if (!isActive())
      promise.tryFailure(isOpen() ? new NotYetConnectedException() : closedException());
    return isActive() && promise.setUncancellable();
  }

  private void endOutput(ChannelPromise promise) {
    outputEnding = null;
    outputShutDown = true;
    try {
      socket().shutdownOutput();
    } catch (IOException failure) {
      promise.tryFailure(failure);
      return;
    }
    promise.trySuccess();
    pipeline().fireUserEventTriggered(ChannelOutputShutdownEvent.INSTANCE);
  }

  // Closing

  @Override
  protected final void doClose() {
    if (lastWrites != null && connected && !backlog.isShut()) lastWrites.run();
    if (finished) return;
    backlog.shut();
    if (!connected || settings().get(ChannelOption.SO_LINGER) == 0 || !rejoinIfDeregistered()) {
      finish(null);
      return;
    }
    inbox.discard();
    inbox.update();
    outbox.flushToClose();
    outboxShrank();
  }

  /** A channel that has left its loop needs it back, to send what it has queued. */
  private boolean rejoinIfDeregistered() {
    try {
      if (link == null) doRegister();
      return true;
    } catch (IOException | RejectedExecutionException unavailable) {
      return false;
    }
  }

  final long closeTimeoutNanos() {
    int linger = settings().get(ChannelOption.SO_LINGER);
    return linger > 0
        ? SECONDS.toNanos(linger)
        : settings().nanos(ChannelOption.CLOSE_TIMEOUT_MILLIS);
  }

  @Override
  final void abort(Throwable cause) {
    if (isOpen()) beginAbort();
    finish(cause);
  }

  /** Lets the socket go, and fails whatever is still waiting. A null cause is a plain close. */
  private void finish(@Nullable Throwable cause) {
    if (finished) return;
    finished = true;
    backlog.shut();
    inbox.discard();
    letSocketGo();
    leaveLoop();
    failWaiting(cause);
    closed();
  }

  private void letSocketGo() {
    try {
      if (connected && settings().get(ChannelOption.SO_LINGER) == 0) {
        if (socket().supports(SocketSetting.SO_LINGER)) socket().set(SocketSetting.SO_LINGER, 0);
      } else if (link != null && connected && !inbox.hasEnded()) {
        if (!outputShutDown) socket().shutdownOutput();
        Link lingering = link;
        link = null;
        new Lingerer(
            reactor(), lingering, inbox, settings().nanos(ChannelOption.CLOSE_DRAIN_MILLIS));
        return;
      }
    } catch (IOException _) {
      // The connection is broken already, so there is no reply left to protect.
    }
    closeSocket();
  }

  private void failWaiting(@Nullable Throwable cause) {
    Connector connecting = connector;
    ChannelPromise ending = outputEnding;
    connector = null;
    outputEnding = null;
    outbox.detach();
    if (connecting != null || ending != null || !outbox.isEmpty()) {
      Throwable reason = cause == null || backlog.isEvicted() ? whyShut() : cause;
      if (connecting != null) connecting.cancel(reason);
      outbox.fail(reason);
      if (ending != null) ending.tryFailure(reason);
    }
    if (throttle != null) throttle.close();
  }

  @Override
  protected final void doAbandon() {
    finished = true;
    backlog.shut();
    super.doAbandon();
    failWaiting(null);
  }

  // The Channel API

  @Override
  public @Nullable SocketAddress remoteAddress() {
    Socket own = socket;
    if (remote == null && own != null && own.remembersPeer()) remote = own.remoteAddress();
    return remote;
  }

  @Override
  public final boolean isInputShutdown() {
    return inbox.isShutDown() || !isActive();
  }

  @Override
  public final boolean isOutputShutdown() {
    return outputShutDown || !isActive();
  }
}
