package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.util.concurrent.internal.StandIns;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Log;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One thread, started by the first task, that runs tasks and timers in order. This class owns the
 * thread's life from start to termination. A subclass says what one {@link #turn} does, or writes
 * the whole loop in {@link #run}. Any thread may call the public methods.
 */
public abstract class SingleThreadEventExecutor extends AbstractScheduledEventExecutor
    implements OrderedEventExecutor {
  private static final Log LOG = new Log(SingleThreadEventExecutor.class);
  private static final long SHUTDOWN_CHECK_NANOS = MILLISECONDS.toNanos(10);
  static final long STUCK_SHUTDOWN_NANOS = TimeUnit.SECONDS.toNanos(15);
  private static final long PAUSE_AFTER_FAILURE_NANOS = MILLISECONDS.toNanos(50);

  private record Shutdown(long requestedAt, long quietPeriod, long timeout) {}

  private final Executor threadSource;
  private final int maxPendingTasks;
  private final RejectedExecutionHandler whenFull;
  private final boolean addTaskWakesUp;
  private final TaskQueue tasks = new TaskQueue();
  private final @Nullable StandIns madeAmong = StandIns.current();

  @SuppressWarnings("this-escape")
  private final Promise<Void> termination = new TerminationPromise(this);

  /** Guards starting, asking for shutdown, and the bound on the queue. */
  private final Object lock = new Object();

  private volatile boolean started;
  private volatile @Nullable Thread thread;
  private volatile @Nullable Shutdown shutdown;

  /** Only essential tasks are taken, which closing channels still need. */
  private volatile boolean refusing;

  // The executor's own thread owns these.
  private final Set<Runnable> shutdownHooks = new LinkedHashSet<>();
  private boolean windingDown;
  private boolean ranTask;
  private boolean submittedOwn;
  private boolean stepped;
  private boolean progressed;
  private long lastTaskTime;
  private long lastProgress;

  protected SingleThreadEventExecutor(
      @Nullable EventExecutorGroup parent,
      Executor threadSource,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    this(parent, threadSource, true, maxPendingTasks, whenFull);
  }

  protected SingleThreadEventExecutor(
      @Nullable EventExecutorGroup parent, ThreadFactory threadFactory, boolean addTaskWakesUp) {
    this(parent, new ThreadPerTaskExecutor(threadFactory), addTaskWakesUp);
  }

  protected SingleThreadEventExecutor(
      @Nullable EventExecutorGroup parent,
      ThreadFactory threadFactory,
      boolean addTaskWakesUp,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    this(
        parent,
        new ThreadPerTaskExecutor(threadFactory),
        addTaskWakesUp,
        maxPendingTasks,
        whenFull);
  }

  protected SingleThreadEventExecutor(
      @Nullable EventExecutorGroup parent, Executor threadSource, boolean addTaskWakesUp) {
    this(
        parent,
        threadSource,
        addTaskWakesUp,
        Integer.MAX_VALUE,
        RejectedExecutionHandlers.reject());
  }

  /**
   * {@code addTaskWakesUp} is false if {@link #run} waits elsewhere than in {@link #takeTask}. Each
   * task is then followed by {@link #wakeup(boolean)}.
   */
  protected SingleThreadEventExecutor(
      @Nullable EventExecutorGroup parent,
      Executor threadSource,
      boolean addTaskWakesUp,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    super(parent);
    this.addTaskWakesUp = addTaskWakesUp;
    this.threadSource = requireNonNull(threadSource, "executor");
    this.maxPendingTasks = Checks.positive(maxPendingTasks, "maxPendingTasks");
    this.whenFull = requireNonNull(whenFull, "rejectedExecutionHandler");
  }

  /** Describes the thread. If that has not started, this starts it and waits for it. */
  public final ThreadProperties threadProperties() {
    Thread running = thread;
    return new ThreadView(
        running != null
            ? running
            : requireNonNull(submit(Thread::currentThread).syncUninterruptibly().getNow()));
  }

  /** Waits for work, for no longer than {@link #beginSleep} allows, and does some. */
  protected void turn() throws Exception {
    awaitTasks();
    runTasks(pendingTasks());
  }

  /** Ends the wait in {@link #turn}, or the next one. Any thread may call it. */
  protected void wakeup() {
    LockSupport.unpark(thread);
  }

  /** Acquires what the thread will need. The submitter runs it, and so learns of a failure. */
  protected void open() throws Exception {}

  /** The first thing that the thread does. If it throws, the executor shuts down. */
  protected void enter() throws Exception {}

  /** Called on the executor's thread before each task that {@link #runTasks} runs. */
  protected void beforeTask() {}

  /**
   * Called on the thread once a shutdown has been asked for and the tasks queued before that have
   * run. It starts to close whatever the executor serves.
   */
  protected void windDown() {}

  /** Whether everything that {@link #windDown} began has finished. */
  protected boolean isWoundDown() {
    return true;
  }

  /** Ends by force whatever is still unfinished. Eddy's own tasks can still be queued. */
  protected void abort() {}

  /** Undoes {@link #open}: last thing on the thread, or on the submitter if no thread started. */
  protected void cleanup() {}

  @Override
  public final boolean inEventLoop(Thread candidate) {
    return candidate == thread;
  }

  @Override
  public void execute(Runnable task) {
    requireNonNull(task, "task");
    if (refusing && !(task instanceof Essential)) throw hasShutDown();
    if (!started) start();
    StandIns standIns = StandIns.current();
    if (standIns != null && standIns != madeAmong) standIns.givingTask(this);
    if (maxPendingTasks == Integer.MAX_VALUE || task instanceof Essential) enqueue(task);
    else if (!enqueueIfRoom(task)) whenFull.rejected(task, this);
    if (!addTaskWakesUp && !(task instanceof LazyRunnable)) wakeup(inEventLoop());
  }

  private boolean enqueueIfRoom(Runnable task) {
    synchronized (lock) {
      if (tasks.size() >= maxPendingTasks) return false;
      enqueue(task);
      return true;
    }
  }

  private void enqueue(Runnable task) {
    if (tasks.offer(task)) {
      if (inEventLoop() && !stepped) submittedOwn = true;
      else if (tasks.claimWakeup(task)) wakeup();
    } else if (task instanceof Essential && inEventLoop()) {
      tasks.addOwn(task); // The last channels are still closing.
    } else {
      throw hasShutDown();
    }
  }

  private RejectedExecutionException hasShutDown() {
    return new RejectedExecutionException(this + " has shut down");
  }

  private void start() {
    StandIns standIns = StandIns.current();
    if (standIns != null) standIns.starting(this, standIns == madeAmong);
    synchronized (lock) {
      if (started) return;
      try {
        open();
        threadSource.execute(this::live);
        started = true;
      } catch (Throwable failure) {
        cleanup();
        throw new RejectedExecutionException(this + " could not start: " + failure, failure);
      }
    }
  }

  private void live() {
    thread = Thread.currentThread();
    try {
      enter();
      run();
    } catch (Throwable failure) {
      LOG.warn(this + " cannot run, and is shutting down", failure);
    } finally {
      terminate();
    }
  }

  /** The thread's whole work. An override goes on until {@link #confirmShutdown} is true. */
  protected void run() {
    while (!mayTerminate()) turnSafely();
  }

  /** Ends the wait of a {@link #run} of a subclass's own. Any thread may call it. */
  protected void wakeup(boolean inEventLoop) {
    if (!inEventLoop) wakeup();
  }

  /** Waits for a task or a due timer, for the caller to run. Null if something else woke it. */
  protected @Nullable Runnable takeTask() {
    awaitTasks();
    return nextTask();
  }

  /** The next task, if one is waiting, for the caller to run. */
  protected @Nullable Runnable pollTask() {
    return nextTask();
  }

  private void awaitTasks() {
    LockSupport.parkNanos(this, beginSleep());
    endSleep();
    queueDueTimers(ticker().nanoTime());
  }

  private @Nullable Runnable nextTask() {
    Runnable task = tasks.poll();
    // A periodic timer must not hold off the quiet period for ever.
    if (windingDown && task != null && !(task instanceof ScheduledTask)) ranTask = true;
    return task;
  }

  /** Runs the due timers, and tasks until none is left. Returns whether there were any. */
  protected boolean runAllTasks() {
    queueDueTimers(ticker().nanoTime());
    return runTasks(Integer.MAX_VALUE) > 0;
  }

  /** Starts the quiet period of a shutdown afresh. */
  protected void updateLastExecutionTime() {
    if (windingDown) ranTask = true;
  }

  /** Whether {@link #run} should return. During a shutdown it runs tasks, and may wait briefly. */
  protected boolean confirmShutdown() {
    if (shutdown == null) return false;
    runTasks(pendingTasks());
    if (windingDown) cancelScheduledTasks(); // A periodic one would hold off the quiet period.
    if (mayTerminate()) return true;
    if (!addTaskWakesUp) {
      // The subclass's own wait knows of no quiet period, so wait here and cut that one short.
      LockSupport.parkNanos(this, 1); // Uses up the permit of an earlier wake-up.
      awaitTasks();
      wakeup(false);
    }
    return false;
  }

  /**
   * Takes one turn, for a simulator whose source of threads starts none and whose turns never wait.
   * The caller must {@link #occupy} the executor first.
   *
   * @return the nanoseconds until the next turn is due, unless {@link #wakeup} is called sooner
   */
  protected final long step() throws Exception {
    if (!stepped) {
      stepped = true;
      enter();
    }
    turn();
    if (!mayTerminate()) return beginSleep();
    terminate();
    return Long.MAX_VALUE;
  }

  /** Says which thread is the executor's own for now. Only for those that call {@link #step}. */
  protected final void occupy(@Nullable Thread occupant) {
    thread = occupant;
  }

  private void turnSafely() {
    try {
      turn();
    } catch (Throwable failure) {
      LOG.warn(this + " failed, and will carry on", failure);
      // A failure that repeats must neither spin the thread nor keep tasks from running.
      runTasks(tasks.size());
      LockSupport.parkNanos(PAUSE_AFTER_FAILURE_NANOS);
    }
  }

  /** How long the thread may now wait, in nanoseconds. Call {@link #endSleep} after the wait. */
  protected final long beginSleep() {
    if (!tasks.isEmpty()) return 0;
    // An interrupt left by a task would end every wait at once. A simulator's is its test's.
    if (!stepped) Thread.interrupted();
    long nanos = nanosUntilNextTimer();
    if (windingDown) nanos = Math.min(nanos, SHUTDOWN_CHECK_NANOS);
    return nanos > 0 && tasks.trySleep() ? nanos : 0;
  }

  /**
   * Says that the wait after {@link #beginSleep} is over, so that submitters stop waking the
   * thread.
   */
  protected final void endSleep() {
    tasks.awake();
  }

  /** Puts due timers behind the tasks that are already waiting. */
  protected final void queueDueTimers(long now) {
    for (Runnable timer; (timer = pollScheduledTask(now)) != null; ) tasks.addOwn(timer);
  }

  /** Whether the executor's own thread has submitted a task since this was last asked. */
  protected final boolean takeOwnSubmissions() {
    if (!submittedOwn)
      return false; // Not written needlessly: submitters read the fields beside it.
    submittedOwn = false;
    return true;
  }

  protected boolean hasTasks() {
    return !tasks.isEmpty();
  }

  /** Runs up to this many tasks, and returns how many there were. */
  protected final int runTasks(int most) {
    int count = 0;
    for (Runnable task; count < most && (task = nextTask()) != null; count++) {
      beforeTask();
      safeExecute(task);
    }
    return count;
  }

  /** How many tasks are queued. Timers count only once they are due. */
  public int pendingTasks() {
    return tasks.size();
  }

  /** Adds a task to run on this executor's thread as it shuts down. */
  public void addShutdownHook(Runnable hook) {
    requireNonNull(hook, "hook");
    runOnOwnThread(() -> shutdownHooks.add(hook));
  }

  /** Undoes {@link #addShutdownHook}, unless the hook has run. */
  public void removeShutdownHook(Runnable hook) {
    runOnOwnThread(() -> shutdownHooks.remove(hook));
  }

  /** Runs the task now if this is that thread. The bound on the queue does not apply. */
  protected final void runOnOwnThread(Runnable task) {
    if (inEventLoop()) task.run();
    else execute((Essential) task::run);
  }

  @Override
  public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
    if (timeout < Checks.notNegative(quietPeriod, "quietPeriod")) {
      throw new IllegalArgumentException(
          "timeout: " + timeout + " (expected: >= quietPeriod, " + quietPeriod + ")");
    }
    return requestShutdown(
        new Shutdown(ticker().nanoTime(), unit.toNanos(quietPeriod), unit.toNanos(timeout)));
  }

  private Future<?> requestShutdown(Shutdown request) {
    synchronized (lock) {
      if (shutdown != null) {
        if (request.timeout == 0) shutdown = request; // shutdownNow() hurries a graceful one.
        return termination;
      }
      shutdown = request;
      if (started) {
        Essential.offer(this, this::beginWindingDown);
        return termination;
      }
      // No thread means no channel, task or hook, so only a quiet period is worth starting one for.
      if (request.quietPeriod > 0 && Essential.offer(this, this::beginWindingDown))
        return termination;
      tasks.close();
      started = true;
    }
    termination.trySuccess(null);
    return termination;
  }

  @Override
  public void shutdown() {
    refusing = true;
    requestShutdown(new Shutdown(ticker().nanoTime(), 0, Long.MAX_VALUE));
  }

  private void beginWindingDown() {
    windingDown = true;
    ranTask = progressed = true;
    windDown();
  }

  /**
   * Reports progress in what {@link #windDown} began, which restarts the 15 seconds that a shutdown
   * without a timeout waits.
   */
  protected final void shutdownProgressed() {
    progressed = true;
  }

  private boolean mayTerminate() {
    Shutdown request = shutdown;
    if (request == null || !windingDown) return false;
    if (!hasTasks()) runShutdownHooks();
    long now = ticker().nanoTime();
    if (ranTask) lastTaskTime = now;
    ranTask = false;
    if (progressed) lastProgress = now;
    progressed = false;
    return now - request.requestedAt >= request.timeout
        || (request.timeout == Long.MAX_VALUE && now - lastProgress >= STUCK_SHUTDOWN_NANOS)
        || (!hasTasks() && isWoundDown() && now - lastTaskTime >= request.quietPeriod);
  }

  private void runShutdownHooks() {
    while (!shutdownHooks.isEmpty()) {
      List<Runnable> hooks = List.copyOf(shutdownHooks);
      shutdownHooks.clear();
      hooks.forEach(AbstractEventExecutor::safeExecute);
    }
  }

  private void terminate() {
    tasks.close();
    do {
      runTasks(Integer.MAX_VALUE);
      safeExecute(this::abort);
      runShutdownHooks();
      cancelScheduledTasks();
      FastThreadLocal.removeAll();
    } while (!tasks.trySeal());
    thread = null; // A pooled thread goes on to other work.
    safeExecute(this::cleanup);
    termination.trySuccess(null);
  }

  @Override
  public Future<?> terminationFuture() {
    return termination;
  }

  @Override
  public boolean isShuttingDown() {
    return shutdown != null || isShutdown();
  }

  @Override
  public boolean isShutdown() {
    return refusing || tasks.isClosed();
  }

  @Override
  protected final boolean isPastLastTurn() {
    return tasks.isClosed();
  }

  @Override
  public boolean isTerminated() {
    return termination.isDone();
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + '(' + threadState() + ')';
  }

  /** The executor's thread, or null before it starts and after it ends. */
  protected final @Nullable Thread ownThread() {
    return thread;
  }

  /** The thread's name, or why there is none. */
  protected final String threadState() {
    Thread current = thread;
    return current != null ? current.getName() : tasks.isClosed() ? "ended" : "not started";
  }
}
