package io.eddy.internal.uring;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.FileRegion;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.linux.Errno;
import io.eddy.internal.linux.IoVectors;
import io.eddy.internal.linux.NativeSocket;
import io.eddy.internal.linux.Poll;
import io.eddy.internal.linux.Syscall;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A native socket on a ring. Small messages come by one multishot receive into small blocks. A
 * socket that fills those moves to single receives into large ones, until its messages shrink
 * again. One that wants a message at a time gets single receives of either size.
 */
final class UringLink implements Link, Submitter {
  private static final int ACCEPT_MULTISHOT = 1;
  private static final int RECV_POLL_FIRST = 1;
  private static final int RECV_MULTISHOT = 1 << 1;
  private static final int CQE_F_BUFFER = 1;
  private static final int CQE_F_SOCK_NONEMPTY = 1 << 2;
  private static final int SMALL_READS_TO_SHRINK = 4;

  private enum State {
    ATTACHED,
    DETACHING,
    CLOSING,
    RELEASING
  }

  /** Where an operation that can wait in the kernel is. */
  private enum Pending {
    NO,
    YES,
    CANCELLING
  }

  private final UringDriver driver;
  private final NativeSocket socket;
  private Listener listener;
  int slot;

  private State state = State.ATTACHED;
  private boolean changed;

  // What the channel wants.
  private ReadDemand demand = ReadDemand.NONE;
  private boolean wantsRoom;
  private @Nullable SendQueue toSend;

  // What the kernel has.
  private Pending receive = Pending.NO;
  private Pending poll = Pending.NO;
  private boolean pollIsStale;
  private boolean receiveIsLarge;
  private boolean receiveIsMultishot;
  private @Nullable SendQueue sending;
  private int offered;
  private @Nullable IOException sendFailure;

  /** Counts down on small reads. Large blocks are used while it is above zero. */
  private int largeReadsLeft;

  private int undelivered;
  private boolean moreWaiting;
  private boolean starved;

  /** The {@link Poll#ANY_END} events so far, which the poll reports only as they happen. */
  private short endEvents;

  /** Nothing has happened, or been read, since unread bytes were found in front of the end. */
  private boolean endIsBehindBytes;

  private boolean resetReported;

  /** If bytes could not be kept, those behind them must not be delivered. */
  private boolean inputEnded;

  UringLink(UringDriver driver, NativeSocket socket, Listener listener) {
    this.driver = driver;
    this.socket = socket;
    this.listener = listener;
  }

  @Override
  public void listener(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void reading(ReadDemand demand) {
    if (this.demand == demand) return;
    this.demand = demand;
    change();
  }

  @Override
  public boolean send(SendQueue queue) throws IOException {
    toSend = null;
    // A failure is reported once only, and the send that got it has not been delivered yet.
    if (sendFailure != null) throw sendFailure;
    return socket.send(queue, driver.vectors);
  }

  @Override
  public long send(FileRegion region, long position) throws IOException {
    if (sendFailure != null) throw sendFailure;
    long count = socket.send(region, position, driver.vectors);
    // The region may have had nothing while the socket had room. Only a new poll would say so.
    pollIsStale |= count == 0 && poll == Pending.YES;
    return count;
  }

  @Override
  public int send(List<DatagramPacket> packets) {
    throw new UnsupportedOperationException("A stream has no datagrams");
  }

  @Override
  public boolean sendWithNextSubmission(SendQueue queue) {
    toSend = queue;
    change();
    return true;
  }

  @Override
  public void awaitRoom() {
    wantsRoom = true;
    change();
  }

  @Override
  public void detach() {
    state = State.DETACHING;
    change();
  }

  @Override
  public void close() {
    state = State.CLOSING;
    change();
  }

  void fed() {
    starved = false;
    change();
  }

  private void change() {
    if (!changed) driver.changed(this);
    changed = true;
  }

  // Submissions

  @Override
  public void queueSubmissions() {
    changed = false;
    if (state == State.RELEASING) return;
    boolean attached = state == State.ATTACHED;
    if (toSend != null && attached) queueSend(toSend);
    toSend = null;

    boolean reading = attached && demand.wantsData();
    if (receive == Pending.NO && reading && !starved) queueReceive();
    else if (receive == Pending.YES && !(reading && receiveSuits()))
      receive = cancel(UringDriver.RECEIVE);

    if (mayHaveHungUp()) driver.collect(userData(UringDriver.HANG_UP), 0, 0);

    if (poll == Pending.NO && attached && (wantsRoom || watchesForHangUp())) {
      poll = Pending.YES;
      // Multishot, and so edge-triggered: a poll also reports a half-close, and would do so again
      // each time it was renewed.
      queue(Ring.POLL_ADD, 0, Ring.POLL_ADD_MULTI, Poll.OUT | Poll.RDHUP, 0, 0, UringDriver.ROOM);
    } else if (poll == Pending.YES && (!attached || pollIsStale)) {
      pollIsStale = false;
      poll = cancel(UringDriver.ROOM);
    }

    if (!attached && receive == Pending.NO && poll == Pending.NO) queueRelease();
  }

  private boolean receiveSuits() {
    return receiveIsLarge == (largeReadsLeft > 0)
        && (demand == ReadDemand.ALL || !receiveIsMultishot);
  }

  private boolean watchesForHangUp() {
    return demand == ReadDemand.HANG_UP && state == State.ATTACHED && !socket.kind().listens();
  }

  /** A receive that is not over may hold bytes, which must be delivered before the end. */
  private boolean mayHaveHungUp() {
    return endEvents != 0
        && !endIsBehindBytes
        && !inputEnded
        && receive == Pending.NO
        && watchesForHangUp();
  }

  private void queueSend(SendQueue queue) {
    IoVectors vectors = driver.vectors;
    try {
      offered = vectors.collect(queue);
    } catch (IOException failure) {
      sendFailure = failure;
      driver.collect(userData(UringDriver.SEND), 0, 0);
      return;
    }
    if (offered == 0) return;
    sending = queue;
    driver.sendQueued();
    int flags = NativeSocket.NOSIGNAL_DONTWAIT;
    if (vectors.pieces() == 1)
      queue(Ring.SEND, vectors.firstAddress(), offered, flags, 0, 0, UringDriver.SEND);
    else queue(Ring.SENDMSG, vectors.message(), 1, flags, 0, 0, UringDriver.SEND);
  }

  private void queueReceive() {
    receive = Pending.YES;
    receiveIsMultishot = demand == ReadDemand.ALL;
    endIsBehindBytes = false;
    if (socket.kind().listens()) {
      queue(
          Ring.ACCEPT,
          0,
          0,
          NativeSocket.NONBLOCK_CLOEXEC,
          receiveIsMultishot ? ACCEPT_MULTISHOT : 0,
          0,
          UringDriver.RECEIVE);
      return;
    }
    receiveIsLarge = largeReadsLeft > 0;
    try {
      buffers().stock();
    } catch (IOException exhausted) {
      driver.collect(userData(UringDriver.RECEIVE), -Errno.ENOMEM, 0);
      return;
    }
    // Kernels from before March 2026 can lose a Unix socket's end of input in a multishot receive.
    receiveIsMultishot &= !receiveIsLarge && !socket.kind().isUnix();
    int mode = receiveIsMultishot ? RECV_MULTISHOT : moreWaiting ? 0 : RECV_POLL_FIRST;
    queue(Ring.RECV, 0, 0, 0, mode, buffers().group, UringDriver.RECEIVE);
  }

  private Pending cancel(int operation) {
    driver.queueCancel(userData(operation));
    return Pending.CANCELLING;
  }

  private void queueRelease() {
    int fd = state == State.CLOSING ? socket.surrender() : -1;
    state = State.RELEASING;
    driver.queueRelease(slot, fd);
  }

  private void queue(
      int opcode, long address, int length, int flags, int priority, int group, int operation) {
    driver
        .ring()
        .add(opcode, socket.fd(), address, length, flags, priority, group, userData(operation));
  }

  private long userData(int operation) {
    return UringDriver.userData(slot, operation);
  }

  private BufferRing buffers() {
    return receiveIsLarge ? driver.large() : driver.small();
  }

  // Completions

  /**
   * Runs for a whole batch before any of it is delivered, so handlers find the queues up to date.
   */
  @Override
  public void collected(int operation, int result) {
    if (operation == UringDriver.RECEIVE && result > 0) undelivered++;
    if (operation != UringDriver.SEND) return;
    try {
      requireNonNull(sending).advance(NativeSocket.transferred(result));
    } catch (IOException failure) {
      sendFailure = failure;
    }
    sending = null;
  }

  @Override
  public void completed(int operation, int result, int flags) {
    switch (operation) {
      case UringDriver.RECEIVE -> {
        received(result, flags);
        closeIfIdle();
      }
      case UringDriver.SEND -> {
        if (state == State.ATTACHED) listener.sent(result < offered, sendFailure);
      }
      case UringDriver.ROOM -> polled(result, flags);
      case UringDriver.HANG_UP -> checkHangUp();
      default -> {
        driver.release(slot);
        listener.released();
      }
    }
  }

  /** Most closes follow the end of input. One through the ring would cost a turn of its own. */
  private void closeIfIdle() {
    if (state != State.CLOSING || receive != Pending.NO || poll != Pending.NO) return;
    state = State.RELEASING;
    socket.close();
    driver.collect(userData(UringDriver.RELEASE), 0, 0); // Behind the link's other completions
  }

  private void polled(int events, int flags) {
    if ((flags & Ring.CQE_F_MORE) == 0) {
      poll = Pending.NO;
      change();
    }
    if (events > 0 && (events & Poll.ANY_END & ~endEvents) != 0) {
      endEvents |= (short) (events & Poll.ANY_END);
      endIsBehindBytes = false;
      change();
    }
    if (!wantsRoom || state != State.ATTACHED) return;
    wantsRoom = false;
    listener.writable();
  }

  private void checkHangUp() {
    if (!mayHaveHungUp()) return;
    try {
      endIsBehindBytes = socket.peek() >= 0;
      if (!endIsBehindBytes) {
        endInput(null);
      } else if (socket.isReset(endEvents) && !resetReported) {
        resetReported = true;
        listener.reset();
      }
    } catch (IOException failure) {
      endInput(failure);
    }
    listener.readComplete();
  }

  private void received(int result, int flags) {
    if ((flags & Ring.CQE_F_MORE) == 0) {
      receive = Pending.NO;
      change();
    }
    if (result > 0) undelivered--;
    try {
      if (result == -Errno.ECANCELED) return;
      if (socket.kind().listens()) accepted(result);
      else receivedBytes(result, flags);
    } catch (IOException failure) {
      endInput(failure);
    } finally {
      if (undelivered == 0) listener.readComplete();
    }
  }

  private void accepted(int result) throws IOException {
    if (Errno.isLostConnection(-result)) return;
    Socket child = socket.child(Syscall.ACCEPT4.check(result));
    if (state == State.CLOSING) child.close();
    else listener.received(child, false);
  }

  private void receivedBytes(int result, int flags) throws IOException {
    if (result <= 0 || state == State.CLOSING || inputEnded) {
      if ((flags & CQE_F_BUFFER) != 0) buffers().lend(flags >>> 16);
      if (result == 0) {
        endInput(null);
      } else if (result == -Errno.ENOBUFS) {
        starved = moreWaiting = true;
        buffers().starve(this);
      } else {
        NativeSocket.transferred(result);
      }
      return;
    }
    moreWaiting = (flags & CQE_F_SOCK_NONEMPTY) != 0;
    if (result >= driver.small().blockSize) {
      if (largeReadsLeft == 0) change();
      largeReadsLeft = SMALL_READS_TO_SHRINK;
    } else if (receiveIsLarge && largeReadsLeft > 0) {
      largeReadsLeft--;
    }
    listener.received(buffers().claim(flags >>> 16, result), undelivered > 0);
  }

  private void endInput(@Nullable IOException failure) {
    reading(ReadDemand.NONE);
    inputEnded = true;
    if (state != State.CLOSING) listener.inputEnded(failure);
  }
}
