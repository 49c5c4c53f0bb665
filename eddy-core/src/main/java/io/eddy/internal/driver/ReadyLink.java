package io.eddy.internal.driver;

import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.memory.Block;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A link for drivers that learn when a socket is ready, and then make the call themselves. */
public abstract class ReadyLink implements Link {
  protected static final int READS_PER_TURN = 16;

  /** What a stream that is not reading has yet to learn about its peer. */
  protected enum Watch {
    NOTHING,
    RESET,
    END_OR_RESET
  }

  private final Socket.Kind kind;
  private Listener listener;
  private ReadDemand demand = ReadDemand.NONE;

  /** Narrows while bytes are unread, since the same news would be reported in every turn. */
  private Watch watch = Watch.END_OR_RESET;

  private boolean resetReported;
  private boolean wantsRoom;
  private boolean left;

  /** Nothing followed the last full read, so for this many turns no second one is tried. */
  private byte singleReads;

  protected ReadyLink(Socket.Kind kind, Listener listener) {
    this.kind = kind;
    this.listener = listener;
  }

  /** Adds some of the waiting datagrams. */
  protected abstract void receive(Queue<DatagramPacket> into, int most) throws IOException;

  /** Null if no connection is waiting. */
  protected abstract @Nullable Socket accept() throws IOException;

  /** How many accepts are worth trying, now that the listener is ready. */
  protected int waitingConnections() {
    return READS_PER_TURN;
  }

  /** Returns the byte count, 0 if nothing is waiting, or -1 at the end of input. */
  protected abstract int read(Block block) throws IOException;

  /** Whether a stream has bytes waiting. It may throw what a read would. */
  protected abstract boolean hasUnread() throws IOException;

  /** What {@link #isReading}, {@link #watch} or {@link #wantsRoom} answers has changed. */
  protected abstract void interestChanged();

  /** Arranges for {@link #released} to be called. */
  protected abstract void leave(boolean close);

  protected final boolean isReading() {
    return demand.wantsData();
  }

  protected final Watch watch() {
    return demand == ReadDemand.HANG_UP && !kind.listens() && !kind.isUdp() ? watch : Watch.NOTHING;
  }

  protected final boolean wantsRoom() {
    return wantsRoom;
  }

  @Override
  public final void listener(Listener listener) {
    this.listener = listener;
  }

  @Override
  public final void reading(ReadDemand demand) {
    if (this.demand == demand || left) return;
    this.demand = demand;
    if (demand.wantsData()) watch = Watch.END_OR_RESET;
    interestChanged();
  }

  @Override
  public final void awaitRoom() {
    if (wantsRoom || left) return;
    wantsRoom = true;
    interestChanged();
  }

  @Override
  public final void detach() {
    end(false);
  }

  @Override
  public final void close() {
    end(true);
  }

  private void end(boolean close) {
    left = true;
    demand = ReadDemand.NONE;
    wantsRoom = false;
    leave(close);
  }

  public final void released() {
    listener.released();
  }

  /** The peer may have gone. Does nothing unless that is being watched for. */
  public final void hungUp(boolean reset, boolean resetMayFollow, ReceiveBlock scratch) {
    if (watch() == Watch.NOTHING) return;
    try {
      if (hasUnread()) {
        keepUnread(reset, resetMayFollow);
        return;
      }
      int count = read(scratch.get());
      if (count < 0) {
        endInput(null);
      } else if (count > 0) { // They came after the check, and are all that is read ahead.
        keepUnread(false, false);
        listener.received(scratch.claim(count), false);
      }
    } catch (IOException failure) {
      endInput(failure);
    }
    listener.readComplete();
  }

  private void keepUnread(boolean reset, boolean resetMayFollow) {
    watch = resetMayFollow && !reset ? Watch.RESET : Watch.NOTHING;
    interestChanged();
    if (!reset || resetReported) return;
    resetReported = true;
    listener.reset();
  }

  public final void ready(boolean readable, boolean writable, ReceiveBlock scratch) {
    if (writable && wantsRoom) {
      wantsRoom = false;
      interestChanged();
      listener.writable();
    }
    if (!readable || !isReading()) return;
    try {
      if (kind.listens()) acceptSome();
      else if (kind.isUdp()) receiveSome();
      else if (!readSome(scratch)) endInput(null);
    } catch (IOException failure) {
      endInput(failure);
    }
    listener.readComplete();
  }

  private void acceptSome() throws IOException {
    int most = Math.clamp(waitingConnections(), 1, READS_PER_TURN);
    for (int i = 0; i < most && isReading(); i++) {
      Socket accepted = accept();
      if (accepted == null) return;
      listener.received(accepted, false);
    }
  }

  private void receiveSome() throws IOException {
    Queue<DatagramPacket> packets = new ArrayDeque<>();
    try {
      receive(packets, demand == ReadDemand.ONE ? 1 : READS_PER_TURN);
    } finally {
      while (!packets.isEmpty()) listener.received(packets.remove(), !packets.isEmpty());
    }
  }

  /** Returns false at the end of input. */
  private boolean readSome(ReceiveBlock scratch) throws IOException {
    for (int i = 0; i < READS_PER_TURN && isReading(); i++) {
      int count = read(scratch.get());
      if (count == 0 && i > 0) singleReads = READS_PER_TURN;
      if (count <= 0) return count == 0;
      boolean more = count == ReceiveBlock.SIZE && singleReads == 0;
      if (singleReads > 0) singleReads--;
      listener.received(scratch.claim(count), more);
      if (!more) break; // Readiness is level-triggered, so there is no need to read until empty.
    }
    return true;
  }

  private void endInput(@Nullable IOException failure) {
    reading(ReadDemand.NONE);
    listener.inputEnded(failure);
  }
}
