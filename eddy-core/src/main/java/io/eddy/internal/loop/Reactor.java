package io.eddy.internal.loop;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SelectStrategy;
import io.eddy.channel.SingleThreadIoEventLoop;
import io.eddy.internal.driver.Driver;
import io.eddy.internal.memory.BlockCache;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Ticker;
import io.eddy.util.internal.Slots;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The event loop, the same on every driver. Its own thread owns all of its state. */
public class Reactor extends SingleThreadIoEventLoop implements ChannelLoop {
  private static final ThreadLocal<@Nullable Reactor> CURRENT = new ThreadLocal<>();

  /** Tasks get this long even with no I/O, or each would pay for a poll. */
  private static final long MIN_TASK_NANOS = MICROSECONDS.toNanos(100);

  private static final int MAX_TASKS_PER_CLOCK_READ = 64;
  private static final int MAX_TASKS_PER_TURN = 1 << 16;
  private static final int SMALL_CHUNK = 256;
  private static final int MAX_TURNS_TO_RELEASE = 1000;

  private final Callable<Driver> drivers;
  private final Ticker ticker;
  private final SelectStrategy strategy;
  private final io.eddy.util.IntSupplier poll = () -> driver().await(0);
  private final Account account;
  private final LoopMeter meter;
  private final long blockedNanos;
  private final SpinCredit spinCredit = new SpinCredit();
  private final Slots<Resident> residents = new Slots<>();
  private final ArrayDeque<Runnable> afterTurn = new ArrayDeque<>();
  private final ArrayDeque<Runnable> deferredFlushes = new ArrayDeque<>();

  private volatile @Nullable Driver driver;
  private @Nullable Driver closedDriver;
  private @Nullable WatchedLoop watched;
  private @Nullable BaseChannel departing;
  private @Nullable BaseChannel reader;
  private long turnTime;
  private int openBatches;
  private boolean runningTasks;
  private boolean flushing;
  private boolean closing;

  @SuppressWarnings("this-escape")
  public Reactor(
      @Nullable EventLoopGroup parent,
      Executor threadSource,
      LoopSettings settings,
      Callable<Driver> drivers) {
    super(parent, threadSource, settings.maxPendingTasks(), settings.whenFull());
    this.drivers = drivers;
    ticker = settings.ticker();
    strategy = settings.strategies().newSelectStrategy();
    account = new Account(this, settings.budget());
    meter = new LoopMeter(ticker);
    blockedNanos = settings.blockedNanos();
  }

  /** The loop that the calling thread is running, if any. */
  public static @Nullable Reactor current() {
    return CURRENT.get();
  }

  /** For a simulator, whose one thread runs many loops in turn. */
  protected static void current(@Nullable Reactor loop) {
    CURRENT.set(loop);
  }

  @Override
  protected final void turn() throws Exception {
    meter.waitBegins(ticker.nanoTime());
    boolean hasIo = awaitIo();
    long ioStart = ticker.nanoTime();
    turnTime = ioStart;
    meter.ioBegins(ioStart, hasIo ? driver().workNanos() : 0);
    if (hasIo) {
      driver().deliver();
      turnTime = ticker.nanoTime();
    }
    meter.tasksBegin(turnTime);
    queueDueTimers(turnTime);
    runningTasks = true;
    runTaskShare(turnTime - ioStart);
    runningTasks = false;
    runQueued(afterTurn);
    flushDeferred();
  }

  /** Whether the last turn left work, apart from tasks, on which the loop must not sleep. */
  protected final boolean owesWork() {
    return !afterTurn.isEmpty() || !deferredFlushes.isEmpty();
  }

  private boolean awaitIo() throws Exception {
    boolean owesWork = owesWork();
    int choice = strategy.calculateStrategy(poll, owesWork || hasTasks());
    if (choice == SelectStrategy.BUSY_WAIT) return poll.get() > 0;
    if (choice != SelectStrategy.SELECT) return choice != SelectStrategy.CONTINUE;
    if (!owesWork && spinCredit.remains()) return pollInsteadOfSleeping();
    account.publish(); // An idle loop would otherwise leave the budget's total stale.
    try {
      return driver().await(owesWork ? 0 : beginSleep()) > 0;
    } finally {
      endSleep();
    }
  }

  private boolean pollInsteadOfSleeping() throws IOException {
    if (driver().await(0) > 0) return true;
    if (!hasTasks()) spinCredit.spend(spinCredit.spin(), pendingTasks());
    return false;
  }

  /** Measures the share by the clock, so a loop whose clock stands still must count instead. */
  protected void runTaskShare(long ioNanos) {
    int ratio = getIoRatio();
    if (ratio == 100) runTasks(pendingTasks());
    else runTasksUntil(turnTime + Math.max(MIN_TASK_NANOS, ioNanos * (100 - ratio) / ratio));
  }

  /** Reads the clock less often as tasks prove short, so a few long ones cannot overshoot far. */
  private void runTasksUntil(long deadline) {
    // Tasks are counted in chunks. Checking the queue after each one would keep taking its tail out
    // of the submitter's cache.
    for (int ran = 0, waiting = pendingTasks(); waiting > 0 && ran < MAX_TASKS_PER_TURN; ) {
      int count = runTasks(Math.min(waiting, Math.clamp(ran / 2, 1, MAX_TASKS_PER_CLOCK_READ)));
      spinCredit.earn(count);
      ran += count;
      waiting -= count;
      if (count == 0 || ticker.nanoTime() >= deadline) return;
      if (waiting == 0) waiting = nextChunk();
    }
  }

  @Override
  protected final void beforeTask() {
    meter.taskBegins();
  }

  /**
   * Returns the size of the next chunk of tasks. If it is small, other threads get a moment to add
   * to it.
   */
  private int nextChunk() {
    int waiting = pendingTasks();
    if (takeOwnSubmissions() || waiting >= SMALL_CHUNK || !spinCredit.remains()) return waiting;
    long nanos = spinCredit.spin();
    int chunk = pendingTasks();
    spinCredit.spend(nanos, chunk - waiting);
    return chunk;
  }

  /** Tasks that are added meanwhile wait for the next turn, so that I/O is not starved. */
  private void runQueued(ArrayDeque<Runnable> queue) {
    for (int left = queue.size(); left > 0; left--) {
      meter.eventBegins();
      safeExecute(queue.remove());
    }
  }

  @Override
  public final void executeAfterEventLoopIteration(Runnable task) {
    requireNonNull(task, "task");
    if (isShutdown()) throw new RejectedExecutionException(this + " has shut down");
    runOnOwnThread(() -> afterTurn.add(task));
  }

  /** For the loop's own use during a shutdown. With no turn left, the task is dropped. */
  public final void afterTurn(Runnable task) {
    if (!isPastLastTurn()) afterTurn.add(task);
  }

  // Joining flushes

  @Override
  public final boolean isJoiningFlushes() {
    return openBatches > 0 || (runningTasks && hasTasks());
  }

  @Override
  public final void beginBatch() {
    openBatches++;
  }

  @Override
  public final void endBatch() {
    openBatches--;
  }

  @Override
  public final void deferFlush(Runnable flush) {
    deferredFlushes.add(flush);
  }

  @Override
  public final void flushDeferred() {
    if (flushing || openBatches > 0 || deferredFlushes.isEmpty()) return;
    flushing = true;
    runQueued(deferredFlushes);
    flushing = false;
  }

  // Services for channels

  @Override
  public final EventExecutor executor() {
    return this;
  }

  public final Driver driver() {
    return requireNonNull(driver);
  }

  @Override
  public final LoopMeter meter() {
    return meter;
  }

  @Override
  public final String name() {
    return watched != null ? watched.name() : toString();
  }

  @Override
  public final Account account() {
    return account;
  }

  @Override
  public final Ticker ticker() {
    return ticker;
  }

  @Override
  public final long turnTime() {
    return turnTime;
  }

  @Override
  public final @Nullable BaseChannel reader() {
    return reader;
  }

  @Override
  public final @Nullable BaseChannel swapReader(@Nullable BaseChannel next) {
    BaseChannel previous = reader;
    reader = next;
    return previous;
  }

  @Override
  public final ChannelFuture register(Channel channel, ChannelPromise promise) {
    return BaseChannel.register(channel, this, promise);
  }

  /** Whether its thread is waiting for a monitor or a {@code Lock}. Any thread may ask. */
  public final boolean isWaitingForLock() {
    Thread thread = ownThread();
    // The JDK's selector has a monitor of its own, which a thread that wakes the loop holds
    // briefly.
    if (thread == null || meter.phase() == LoopMeter.WAITING) return false;
    return thread.getState() == Thread.State.BLOCKED
        || (LockSupport.getBlocker(thread) instanceof AbstractOwnableSynchronizer owned
            && owned.getClass().getPackage() == Lock.class.getPackage());
  }

  @Override
  public final boolean isClosing() {
    return closing;
  }

  @Override
  public final void closingProgressed() {
    shutdownProgressed();
  }

  @Override
  public final int admit(Resident resident) {
    return residents.add(resident);
  }

  @Override
  public final void dismiss(int slot) {
    residents.remove(slot);
  }

  final List<Resident> residents() {
    return residents.snapshot();
  }

  @Override
  public final void departing(@Nullable BaseChannel channel) {
    departing = channel;
  }

  /** The channels whose handlers the loop may be in. Any thread may ask. */
  final List<BaseChannel> channels() {
    return Stream.concat(residents().stream().map(Resident::channel), Stream.of(departing))
        .filter(Objects::nonNull)
        .map(Objects::requireNonNull)
        .toList();
  }

  @Override
  public final int registeredChannels() {
    return (int) residents().stream().filter(Resident::isChannel).count();
  }

  // The thread's life

  @Override
  protected final void open() throws Exception {
    driver = drivers.call();
  }

  @Override
  protected final void enter() throws IOException {
    meter.start();
    claimThread();
    account.budget().watch(this);
    driver().enter();
  }

  protected void claimThread() {
    CURRENT.set(this);
    BlockCache.attach();
    watched = Watchdog.watch(this, blockedNanos);
  }

  protected void releaseThread() {
    if (watched != null) Watchdog.forget(watched);
    BlockCache.detach();
    CURRENT.remove();
  }

  @Override
  protected final void wakeup() {
    meter.wakeUps.incrementAndGet();
    driver().wakeup();
  }

  @Override
  protected final void windDown() {
    closing = true;
    for (Resident resident : residents()) safeExecute(resident::windDown);
  }

  @Override
  protected final boolean isWoundDown() {
    return residents.size() == 0 && afterTurn.isEmpty() && driver().isEmpty();
  }

  @Override
  protected final void abort() {
    windDown();
    runQueued(afterTurn);
    flushDeferred();
    // Twice, because a channel that is cut short leaves another resident to drain its input.
    for (int round = 0; round < 2; round++) {
      for (Resident resident : residents()) safeExecute(resident::abort);
    }
    try {
      for (int i = 0; i < MAX_TURNS_TO_RELEASE && !driver().isEmpty(); i++) {
        driver().await(MILLISECONDS.toNanos(1));
        driver().deliver();
      }
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  @Override
  protected final void cleanup() {
    Driver opened = driver;
    if (opened == null || opened == closedDriver) return;
    closedDriver = opened;
    boolean entered = current() == this;
    if (entered) opened.leave();
    opened.close();
    if (!entered) return;
    account.publish();
    account.budget().forget(this);
    releaseThread();
  }

  @Override
  public String toString() {
    Driver opened = driver;
    return "EventLoop(" + threadState() + (opened == null ? "" : ", " + opened.name()) + ')';
  }
}
