package io.eddy.util.concurrent;

import io.eddy.util.internal.Checks;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A fixed number of executors. A chooser picks the next one. Any thread may call it. */
public abstract class MultithreadEventExecutorGroup extends AbstractEventExecutorGroup {
  /** Makes one member, which must not call the group: that is still being constructed. */
  @FunctionalInterface
  protected interface MemberFactory {
    /** Makes an executor that takes its thread from {@code threadSource}. */
    EventExecutor newMember(EventExecutorGroup parent, Executor threadSource);
  }

  private final List<EventExecutor> members;
  private final EventExecutorChooserFactory.EventExecutorChooser chooser;
  private final TerminationPromise termination;

  @SuppressWarnings("this-escape")
  protected MultithreadEventExecutorGroup(
      int size,
      @Nullable Executor threadSource,
      EventExecutorChooserFactory choosers,
      MemberFactory factory) {
    if (threadSource == null) threadSource = new ThreadPerTaskExecutor(newDefaultThreadFactory());
    var executors = new EventExecutor[Checks.positive(size, "nThreads")];
    for (int i = 0; i < size; i++) executors[i] = factory.newMember(this, threadSource);
    members = List.of(executors);
    chooser = choosers.newChooser(executors);
    termination = new TerminationPromise(this);
    termination.follow(members);
  }

  /** An executor that starts one of the factory's threads for each member, or null for null. */
  protected static @Nullable Executor threadsFrom(@Nullable ThreadFactory factory) {
    return factory == null ? null : new ThreadPerTaskExecutor(factory);
  }

  /** Called during construction, when no source of threads was given. */
  protected ThreadFactory newDefaultThreadFactory() {
    return new DefaultThreadFactory(getClass());
  }

  public final int executorCount() {
    return members.size();
  }

  @Override
  public EventExecutor next() {
    return chooser.next();
  }

  @Override
  public Iterator<EventExecutor> iterator() {
    return members.iterator();
  }

  @Override
  public Ticker ticker() {
    return members.getFirst().ticker();
  }

  @Override
  public RandomGenerator random() {
    return members.getFirst().random();
  }

  @Override
  public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
    for (EventExecutor member : members) member.shutdownGracefully(quietPeriod, timeout, unit);
    return terminationFuture();
  }

  @Override
  public void shutdown() {
    members.forEach(EventExecutor::shutdown);
  }

  @Override
  public Future<?> terminationFuture() {
    return termination;
  }

  @Override
  public boolean isShuttingDown() {
    return members.stream().allMatch(EventExecutor::isShuttingDown);
  }

  @Override
  public boolean isShutdown() {
    return members.stream().allMatch(EventExecutor::isShutdown);
  }

  @Override
  public boolean isTerminated() {
    return members.stream().allMatch(EventExecutor::isTerminated);
  }
}
