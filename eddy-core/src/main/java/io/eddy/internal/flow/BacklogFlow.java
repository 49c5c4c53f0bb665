package io.eddy.internal.flow;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.internal.flow.Backlog.Place;
import io.eddy.internal.pipeline.OffloadAccounting;
import io.eddy.util.internal.ClosedException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The part of {@link Flow} that only counts, which is all that a channel without a loop has. */
class BacklogFlow implements Flow, OffloadAccounting {
  /**
   * How long a handler may delay a close without progress. The channel stays active meanwhile, so
   * it is shorter than the time for which a closed channel goes on sending.
   */
  private static final long HELD_CLOSE_NANOS = SECONDS.toNanos(8);

  final Backlog backlog;
  private @Nullable OffloadedMessages offloaded;

  BacklogFlow(Backlog backlog) {
    this.backlog = backlog;
  }

  @Override
  public @Nullable Throwable refusal() {
    return null;
  }

  @Override
  public Charge queueBehind(Object message) {
    return charge(message, Place.HANDLER_EXTRA, Backlog.FILE_WEIGHT);
  }

  @Override
  public void queueUntilInput(Object message, Consumer<Charge> keeper) {
    keeper.accept(charge(message, Place.HANDLER, 0));
    checkUnwritable();
  }

  @Override
  public Waiting writeWaits(Object message) {
    Waiting write = offloaded().add(backlog, message, Place.HANDLER, 0);
    backlog.noteIfUnwritable();
    return write;
  }

  @Override
  public Waiting inputWaits(Object message) {
    return offloaded().add(backlog, message, Place.EXECUTOR, swapRecentInput(0));
  }

  private OffloadedMessages offloaded() {
    if (offloaded == null) offloaded = new OffloadedMessages();
    return offloaded;
  }

  final void dropOffloaded() {
    if (offloaded != null) offloaded.drop();
  }

  private Charge charge(Object message, Place place, long guess) {
    Charge charge = new Charge(backlog, message, guess).waitIn(place);
    backlog.enforceBudget();
    return charge;
  }

  void checkUnwritable() {
    backlog.checkUnwritable();
  }

  @Override
  public long swapRecentInput(long bytes) {
    return 0;
  }

  @Override
  public void inputHandled(int count) {}

  @Override
  public final HeldInput heldInput() {
    return new HeldInput(backlog);
  }

  @Override
  public final long sent() {
    return backlog.sent();
  }

  @Override
  public Throwable reportLoss(String why) {
    return new ClosedException("The channel", "was closed with writes unsent, because " + why);
  }

  @Override
  public final boolean isShortOfMemory() {
    return backlog.isUnderPressure();
  }

  @Override
  public final boolean hasCloseTimeout() {
    return backlog.settings().closeTimeoutNanos() >= 0;
  }

  @Override
  public final long heldCloseNanos() {
    long given = backlog.settings().closeTimeoutNanos();
    return given >= 0 ? given : HELD_CLOSE_NANOS;
  }
}
