package io.eddy.internal.flow;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelOption;
import io.eddy.internal.loop.ChannelLoop;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decides when flushed writes go to the conduit, and when their writers are told. */
abstract class Sender implements Runnable {
  /**
   * Null while there are no writes. An idle channel then uses no memory for it, and a busy one
   * stores references into a young object, which avoids the collector's slower write barrier.
   */
  private @Nullable Outbox outbox;

  private byte sizeHint;

  /** The conduit is connected and on a loop. */
  private boolean ready;

  /** The conduit is full, and will say when it has room. */
  private boolean blocked;

  /** Listeners are running. Their flushes wait, so that a chain of writes is not a recursion. */
  private boolean notifying;

  private @Nullable ChannelLoop deferredOn;
  private @Nullable ProgressWatch stallWatch;

  // Methods and not fields, since every idle channel has a sender.
  abstract Backlog backlog();

  abstract Conduit conduit();

  abstract boolean inLoop();

  /** Writers have been told of what was sent. */
  abstract void writersNotified();

  /** The conduit has taken nothing for a while. Called again for as long as that lasts. */
  abstract void stalled();

  abstract void failed(IOException failure, boolean isDisconnect);

  private ChannelLoop loop() {
    return requireNonNull(backlog().loop);
  }

  Outbox outbox() {
    if (outbox == null) outbox = conduit().newOutbox(backlog(), sizeHint);
    return outbox;
  }

  boolean isEmpty() {
    return outbox == null || outbox.isEmpty();
  }

  /** What counts against the water marks. Writes that are sent, and about to be told so, do not. */
  long pendingBytes() {
    return outbox == null ? 0 : outbox.pendingBytes(blocked || notifying);
  }

  /**
   * Offers flushed writes to the conduit before they can make the channel unwritable, and all
   * writes before they can have it evicted.
   */
  void makeRoom() {
    if (outbox == null) return;
    if (backlog().isOverShare(backlog().queuedBytes(), false) && !backlog().isStalled())
      outbox.flush();
    else if (outbox.flushedCount() == 0
        || blocked
        || pendingBytes() <= backlog().settings().waterMark.high()) return;
    push(); // Complete no promise yet: a listener's write must not land inside this caller's.
    defer();
  }

  void flush() {
    if (outbox == null) return;
    outbox.flush();
    if (blocked) return;
    if (outbox.pendingBytes(true) >= backlog().settings().flushJoinBytes) sendNow();
    else if (notifying || loop().isJoiningFlushes()) defer();
    else sendSoon();
  }

  /** Flushes without joining, and without waiting for the conduit's batch. */
  void flushNow() {
    if (outbox != null) outbox.flush();
    sendNow();
  }

  /** Sends what is flushed, and completes its promises, at the end of the loop's batch. */
  void defer() {
    if (deferredOn == loop()) return;
    deferredOn = loop();
    deferredOn.deferFlush(this);
  }

  /** The deferred flush. */
  @Override
  public void run() {
    if (!inLoop()) return; // It has moved, and registering flushes it.
    deferredOn = null;
    if (blocked) notifyWriters();
    else sendSoon();
  }

  private void sendSoon() {
    if (!ready || outbox == null || outbox.sendable() == 0 || !conduit().sendInBatch(outbox))
      sendNow();
  }

  void sendNow() {
    push();
    notifyWriters();
  }

  private void push() {
    Outbox writes = outbox;
    if (!ready || writes == null || writes.sendable() == 0) return;
    try {
      afterSend(writes, conduit().send(writes));
    } catch (IOException failure) {
      failed(failure, conduit().isDisconnect(failure, writes));
    }
  }

  /** The conduit's batch is over. */
  void sent(boolean full, @Nullable IOException failure) {
    Outbox writes = outbox;
    if (!ready || writes == null) return;
    if (failure != null) {
      failed(failure, conduit().isDisconnect(failure, writes));
    } else {
      afterSend(writes, full);
      notifyWriters();
    }
  }

  /** For a conduit whose sends complete asynchronously: some of them have. */
  void sentSome() {
    if (outbox != null && outbox.sendable() == 0) blocked = false;
    notifyWriters();
  }

  private void afterSend(Outbox writes, boolean full) {
    blocked = full && writes.sendable() > 0;
    if (writes.sendable() == 0) return;
    writes.publish();
    if (!blocked) defer();
    else if (stallWatch == null)
      stallWatch =
          new ProgressWatch(
              loop().executor(),
              () -> backlog().settings().nanos(ChannelOption.STALL_MILLIS),
              backlog().sent(),
              this::probe,
              this::stalled);
  }

  /** Linux reports room only once much of its buffer is free, so only a send can show progress. */
  long probe() {
    if (blocked) sendNow();
    if (!blocked) stopWatching();
    return backlog().sent();
  }

  private void stopWatching() {
    if (stallWatch != null) stallWatch.stop();
    stallWatch = null;
  }

  private void notifyWriters() {
    if (notifying) {
      defer();
      return;
    }
    notifying = true;
    try {
      completeSent();
      backlog().checkWritable(pendingBytes());
    } finally {
      notifying = false;
    }
    writersNotified();
  }

  void completeSent() {
    Outbox writes = outbox;
    if (writes == null) return;
    if (ready) writes.completeSent();
    forgetIfEmpty();
  }

  private void forgetIfEmpty() {
    if (outbox == null || !outbox.isEmpty()) return;
    sizeHint = outbox.sizeHint();
    outbox = null;
  }

  /** The conduit can send. The caller then sends what was flushed while it could not. */
  void start() {
    ready = true;
    deferredOn = null;
  }

  /** The conduit cannot send, and will report no room. */
  void stop() {
    ready = blocked = false;
    stopWatching();
  }

  void moveCharge(ChannelLoop from, ChannelLoop to) {
    if (outbox != null) outbox.moveCharge(from, to);
  }

  /** Frees the unsent messages, and runs no listener. {@link #fail} must follow. */
  void drop() {
    stop();
    if (outbox != null) outbox.drop();
  }

  void fail(Throwable cause, boolean mayHaveSent) {
    if (outbox == null) return;
    outbox.fail(cause, mayHaveSent);
    forgetIfEmpty();
    backlog().checkWritable(pendingBytes());
  }
}
