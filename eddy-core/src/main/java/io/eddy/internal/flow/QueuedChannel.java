package io.eddy.internal.flow;

import io.eddy.channel.Channel;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.internal.pipeline.Config;
import io.eddy.internal.pipeline.OffloadAccounting;
import io.eddy.internal.pipeline.Settings;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Essential;
import org.jspecify.annotations.Nullable;

/** A channel with a {@link Backlog}, and so with writability. By itself it has no budget. */
public abstract class QueuedChannel extends BaseChannel {
  protected final Backlog backlog;
  final BacklogFlow flow;

  @SuppressWarnings("this-escape")
  protected QueuedChannel(@Nullable Channel parent) {
    super(parent);
    backlog = new ChannelBacklog();
    flow = newFlow();
  }

  protected abstract Config options();

  private final class ChannelBacklog extends Backlog {
    @Override
    Settings settings() {
      return options().settings();
    }

    @Override
    void writabilityChanged() {
      pipeline().fireChannelWritabilityChanged();
    }

    @Override
    void shrank() {
      backlogShrank();
    }

    @Override
    void addWaiter(Waiter waiter) {
      QueuedChannel.this.addWaiter(waiter);
    }

    @Override
    public boolean isInBackground() {
      return isClosed() && queuedBytes() > 0;
    }

    @Override
    public void evict(String reason) {
      QueuedChannel.this.evict(reason);
    }
  }

  // Any thread may call these three.

  void backlogShrank() {
    if (!backlog.isWritable() && !backlog.isShut()) later(backlog::checkWritable);
  }

  void addWaiter(Backlog.Waiter waiter) {
    waiter.resume();
  }

  void evict(String reason) {}

  BacklogFlow newFlow() {
    return new BacklogFlow(backlog);
  }

  /**
   * A channel that is not Eddy's, such as a test's mock, gets a flow that is connected to nothing.
   */
  static Flow flowOf(Channel channel) {
    return channel instanceof QueuedChannel own ? own.flow : new BacklogFlow(new Backlog());
  }

  protected final Settings settings() {
    return options().settings();
  }

  /** Why writes fail, once the backlog is shut. */
  protected Throwable whyShut() {
    Throwable eviction = backlog.eviction();
    if (eviction != null) return eviction;
    return isOpen() ? new ClosedException(this, "has shut down its output") : closedException();
  }

  @Override
  protected final OffloadAccounting offloadAccounting() {
    return flow;
  }

  @Override
  public boolean isWritable() {
    return backlog.isWritable();
  }

  @Override
  public long bytesBeforeUnwritable() {
    return backlog.bytesBeforeUnwritable();
  }

  @Override
  public long bytesBeforeWritable() {
    return backlog.bytesBeforeWritable();
  }

  // Declared again so that this package's parts may call them.

  @Override
  protected final boolean inLoop() {
    return super.inLoop();
  }

  @Override
  protected final boolean later(Essential task) {
    return super.later(task);
  }

  @Override
  protected final void readIfAuto() {
    super.readIfAuto();
  }
}
