package io.eddy.differential.interpreter;

import static io.eddy.differential.Difference.AUTO_READ_GOES_ON;
import static io.eddy.differential.Difference.AUTO_READ_STOPS_AT_ONCE;
import static io.eddy.differential.Difference.BOTH_FAILURES_ARE_REPORTED;
import static io.eddy.differential.Difference.CLOSE_SENDS_WHAT_WAS_WRITTEN;
import static io.eddy.differential.Difference.END_WAITS_BEHIND_INPUT;
import static io.eddy.differential.Difference.FAILED_CONNECT_CLOSES;
import static io.eddy.differential.Difference.FAILED_SEND;
import static io.eddy.differential.Difference.FLUSHES_ARE_JOINED;
import static io.eddy.differential.Difference.FLUSH_WAITS_FOR_CONNECT;
import static io.eddy.differential.Difference.HELD_CLOSE_KEEPS_TIMERS;
import static io.eddy.differential.Difference.INACTIVE_NEEDS_ACTIVE;
import static io.eddy.differential.Difference.INITIALIZER_MAY_BE_GONE;
import static io.eddy.differential.Difference.LATE_HANDLERS_ARE_REMOVED;
import static io.eddy.differential.Difference.LISTENER_ORDER;
import static io.eddy.differential.Difference.LOCAL_DELIVERS_LATER;
import static io.eddy.differential.Difference.LOCAL_KEEPS_MESSAGES;
import static io.eddy.differential.Difference.OFFLOADED_CALLS_DO_NOT_NEST;
import static io.eddy.differential.Difference.ONE_ORDER_ON_EVERY_DRIVER;
import static io.eddy.differential.Difference.RESET_CLOSES;
import static io.eddy.differential.Difference.SHUTDOWN_IS_FORGIVING;
import static io.eddy.differential.Difference.VOID_FAILURES_ARE_EVENTS;
import static io.eddy.differential.Difference.WRITE_IS_FINAL;
import static io.eddy.differential.Medium.EMBEDDED;
import static io.eddy.differential.Medium.IO_URING;
import static io.eddy.differential.Medium.LOCAL;
import static io.eddy.differential.Medium.NIO;

import io.eddy.differential.Action.Peer;
import io.eddy.differential.Difference;
import io.eddy.differential.Handler;
import io.eddy.differential.Handler.Hook;
import io.eddy.differential.Medium;
import io.eddy.differential.Program.Option;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;

/**
 * Recognizes, from what happens on Netty, that a program has met a named {@link Difference}, or has
 * come to where more than one outcome is right.
 */
final class Differences {
  /** What has happened since everything last settled. */
  private static final class Step {
    /** The loop had a task, a read or a call to get on with, besides the one that flushed. */
    boolean otherWork;

    boolean taskQueued;
    boolean timerScheduled;
    boolean awaitsKernel;
    boolean listenerActed;
    boolean writabilityChanged;
    boolean flushedVoidWrite;
    boolean reachedLocalPeer;
    int writesToLostPeer;
  }

  private final Run run;
  private final Medium medium;
  private final List<ChannelPromise> unflushed = new ArrayList<>();
  private final Set<String> failedToAdd = new HashSet<>();
  private Step step = new Step();
  private int offloadedCalls;

  // The channel
  private boolean connecting;
  private boolean askedToClose;
  private boolean closing;
  private boolean toldActive;
  private boolean toldInactive;
  private boolean toldUnregistered;

  // Its input
  private boolean everRead;
  private boolean insideRead;
  private boolean readCancelled;
  private boolean inBatch;
  private int unreadSends;
  private int inputEndEvents;

  // Its peer
  private boolean peerStalled;
  private boolean peerEnded;
  private boolean peerEndedBehindInput;
  private boolean peerGone;
  private boolean peerReset;

  Differences(Run run, Medium medium) {
    this.run = run;
    this.medium = medium;
    step.otherWork =
        medium == LOCAL; // As it registers, a local channel answers its peer in a task.
  }

  private void meetIf(boolean met, Difference difference) {
    if (met) run.trace.meet(difference);
  }

  private Channel channel() {
    return run.channel;
  }

  // Steps

  void otherWork() {
    step.otherWork = true;
  }

  void taskQueued() {
    checkDelayedClose();
    step.otherWork = step.taskQueued = true;
  }

  /** Neither library says whether a task or the next event from the kernel comes first. */
  private void kernelEvent() {
    step.otherWork = true;
    if (step.taskQueued && medium != EMBEDDED) run.trace.stopComparing();
  }

  void stepSettled() {
    if (step.awaitsKernel && step.taskQueued) kernelEvent();
    checkWrites();
    checkEndOfInput();
    boolean stopped =
        everRead && unreadSends > 0 && channel().isActive() && channel().config().isAutoRead();
    meetIf(stopped && (medium == LOCAL || medium == IO_URING), AUTO_READ_GOES_ON);
    if (medium == LOCAL && connecting && !toldActive) {
      meetIf(channel().isActive(), FAILED_CONNECT_CLOSES);
      run.trace.stopComparing(); // Its peer may or may not have been accepted.
    }
    meetIf(step.timerScheduled && askedToClose && channel().isOpen(), HELD_CLOSE_KEEPS_TIMERS);
    step = new Step();
  }

  // Writing

  void writing(ChannelPromise promise) {
    meetIf(promise.isVoid() && !channel().isRegistered(), VOID_FAILURES_ARE_EVENTS);
  }

  void writeArrived() {
    checkDelayedClose();
  }

  void writeRefused(ChannelPromise promise) {
    meetIf(promise.isVoid(), VOID_FAILURES_ARE_EVENTS);
  }

  void writeTaken(ChannelPromise promise) {
    unflushed.add(promise);
    if (promise.isVoid()) return;
    promise.addListener(done -> {
      Throwable cause = done.cause();
      meetIf(done.isCancelled(), WRITE_IS_FINAL);
      meetIf(cause instanceof IOException && peerGone && step.writesToLostPeer == 0, FAILED_SEND);
      meetIf(
          cause instanceof ClosedChannelException || isOutputShutdown(cause),
          CLOSE_SENDS_WHAT_WAS_WRITTEN);
    });
  }

  /** By name, since Eddy fails no write for that reason and has no such class. */
  private static boolean isOutputShutdown(Throwable cause) {
    return Messages.describe(cause).equals("ChannelOutputShutdownException");
  }

  void flushing() {
    meetIf(connecting && !channel().isActive() && !unflushed.isEmpty(), FLUSH_WAITS_FOR_CONNECT);
    if (peerGone) step.writesToLostPeer += unflushed.size();
    step.flushedVoidWrite |= unflushed.stream().anyMatch(ChannelPromise::isVoid);
    unflushed.clear();
  }

  void writeListenerActs() {
    step.listenerActed = true;
  }

  void writabilityChanged() {
    kernelEvent();
    step.writabilityChanged = true;
  }

  void reachedLocalPeer() {
    step.reachedLocalPeer = true;
  }

  void refillingArray() {
    meetIf(step.reachedLocalPeer, LOCAL_DELIVERS_LATER);
  }

  void peerSawEnd(long receivedBytes) {
    meetIf(receivedBytes < run.wire.takenBytes, CLOSE_SENDS_WHAT_WAS_WRITTEN);
  }

  private void checkWrites() {
    boolean ended = !run.wire.takesWrites();
    boolean mayHaveLostOne = !unflushed.isEmpty() || (step.listenerActed && step.flushedVoidWrite);
    meetIf(ended && mayHaveLostOne, CLOSE_SENDS_WHAT_WAS_WRITTEN);
    boolean closeWaits = medium == IO_URING && (closing || peerEnded) && channel().isOpen();
    meetIf(closeWaits && !channel().isWritable(), CLOSE_SENDS_WHAT_WAS_WRITTEN);
    if (step.listenerActed) {
      meetIf(step.otherWork && medium != EMBEDDED, FLUSHES_ARE_JOINED);
      meetIf(step.writabilityChanged || (step.otherWork && ended), LISTENER_ORDER);
    }
    if (step.writesToLostPeer > 0) {
      peerReset = true;
      boolean alone = step.writesToLostPeer == 1 && !step.otherWork && unreadSends == 0;
      meetIf(
          !alone || step.listenerActed || step.flushedVoidWrite,
          medium == LOCAL ? LOCAL_DELIVERS_LATER : FAILED_SEND);
    }
  }

  // Reading

  void reading(Runnable read) {
    checkDelayedClose();
    step.awaitsKernel |= unreadSends > 0 || peerEnded;
    readCancelled = false;
    everRead = true;
    insideRead = true;
    read.run();
    insideRead = false;
  }

  void turningAutoReadOff() {
    readCancelled |= channel().config().isAutoRead();
  }

  void inputArrived() {
    kernelEvent();
    meetIf(readCancelled && medium != EMBEDDED, AUTO_READ_STOPS_AT_ONCE);
    meetIf(medium == LOCAL && insideRead, LOCAL_DELIVERS_LATER);
    meetIf(medium == LOCAL && unreadSends > 1, LOCAL_KEEPS_MESSAGES);
    unreadSends = 0;
    inBatch = true;
  }

  void batchEnded() {
    kernelEvent();
    inBatch = false;
  }

  // The end of input

  void peerActs(Peer action) {
    if (action == Peer.SEND && !peerEnded && channel().isOpen()) unreadSends++;
    peerStalled |= action == Peer.STALL;
    peerGone |= action == Peer.HANG_UP || action == Peer.RESET;
    peerEnded |= peerGone || action == Peer.HALF_CLOSE;
    peerEndedBehindInput |= peerEnded && unreadSends > 0;
    // The kernel resets a connection that is closed with input unread.
    peerReset |= action == Peer.RESET || (action == Peer.HANG_UP && peerStalled);
    checkEndBehindInput();
  }

  private void checkEndBehindInput() {
    boolean reading = everRead && channel().config().isAutoRead();
    // On the selector Eddy notices even a lone close, but only after a time.
    meetIf(!reading && (medium == NIO ? peerEnded : peerEndedBehindInput), END_WAITS_BEHIND_INPUT);
  }

  /** Whether such a call's place among the events at the end of input depends on Netty's driver. */
  boolean dependsOnDriver(Hook hook) {
    return (hook == Hook.READ || hook == Hook.READ_COMPLETE)
        && peerEnded
        && (medium == IO_URING || medium == LOCAL || run.program.has(Option.HALF_CLOSURE));
  }

  void inputEndEvent() {
    meetIf(inBatch, ONE_ORDER_ON_EVERY_DRIVER);
    inputEndEvents++;
  }

  private void checkEndOfInput() {
    checkEndBehindInput();
    meetIf(inputEndEvents == 1, ONE_ORDER_ON_EVERY_DRIVER);
    meetIf(medium.isSocket() && peerReset && channel().isOpen(), RESET_CLOSES);
  }

  // The channel's life

  void connecting() {
    connecting = step.awaitsKernel = step.otherWork = true;
  }

  /** On Netty's io_uring a channel stays in use until a write that is under way has ended. */
  private void checkDelayedClose() {
    meetIf(medium == IO_URING && closing && channel().isOpen(), ONE_ORDER_ON_EVERY_DRIVER);
  }

  void active() {
    checkDelayedClose();
    toldActive = true;
  }

  void shuttingDown() {
    meetIf(channel().isOpen() && !channel().isActive(), SHUTDOWN_IS_FORGIVING);
  }

  void watchShutdown(ChannelFuture shutdown) {
    shutdown.addListener(
        done -> meetIf(!done.isSuccess() && channel().isOpen(), SHUTDOWN_IS_FORGIVING));
  }

  void askedToClose() {
    askedToClose = true;
  }

  boolean wasAskedToClose() {
    return askedToClose;
  }

  void timerScheduled() {
    step.timerScheduled = true;
  }

  void closing() {
    closing = true;
  }

  void inactive() {
    meetIf(!toldActive, INACTIVE_NEEDS_ACTIVE);
    toldInactive = true;
  }

  void unregistered() {
    toldUnregistered = true;
  }

  void failed(Throwable cause) {
    meetIf(cause instanceof IOException && run.program.has(Option.HALF_CLOSURE), RESET_CLOSES);
    meetIf(isOutputShutdown(cause), CLOSE_SENDS_WHAT_WAS_WRITTEN);
    meetIf(cause.getCause() instanceof NoSuchElementException, INITIALIZER_MAY_BE_GONE);
  }

  // The pipeline

  void adding() {
    meetIf(
        toldUnregistered && channel().pipeline().context(run.wire) != null,
        LATE_HANDLERS_ARE_REMOVED);
  }

  void entering(Handler handler) {
    if (handler.offloaded()) offloadedCalls++;
  }

  void reacting() {
    meetIf(offloadedCalls > 1, OFFLOADED_CALLS_DO_NOT_NEST);
    meetIf(
        medium == IO_URING && (closing || !channel().isOpen()) && !toldInactive,
        ONE_ORDER_ON_EVERY_DRIVER);
  }

  void threw(Handler handler, Hook hook) {
    if (hook == Hook.ADDED) failedToAdd.add(handler.name());
    meetIf(
        hook == Hook.REMOVED && failedToAdd.contains(handler.name()), BOTH_FAILURES_ARE_REPORTED);
  }

  void leaving(Handler handler) {
    if (handler.offloaded()) offloadedCalls--;
  }
}
