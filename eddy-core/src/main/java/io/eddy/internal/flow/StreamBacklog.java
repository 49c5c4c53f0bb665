package io.eddy.internal.flow;

import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelOption;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.loop.Resident;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Log;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writes that a handler keeps for one stream that has no channel of its own. The budget sees
 * them apart from the connection's, and so evicts the stream first. The loop owns it.
 */
public final class StreamBacklog extends Backlog implements Resident {
  private static final Log EVICTIONS = new Log(ChannelEvictedException.class);

  private final ChannelLoop own;
  private final String name;
  private final Consumer<ChannelEvictedException> evicted;
  private final ProgressWatch stallWatch;
  private int slot;

  /** {@code evicted} runs on the loop, and must release every charge. */
  StreamBacklog(
      ChannelLoop loop,
      Backlog connection,
      String name,
      Consumer<ChannelEvictedException> evicted) {
    this.loop = own = loop;
    this.name = name;
    this.evicted = evicted;
    long limit = connection.settings().nanos(ChannelOption.STALL_MILLIS);
    stallWatch = new ProgressWatch(loop.executor(), limit, 0, this::sent, this::stall);
    slot = loop.admit(this);
  }

  /** Charges a write. Call {@link #enforceBudget} once the charge is safely kept. */
  public Charge hold(Object message) {
    return new Charge(this, message, 0).waitIn(Place.HANDLER_EXTRA);
  }

  public void noteSent(int bytes) {
    progressed(bytes);
  }

  /** Call it when nothing is held any more. */
  public void close() {
    stallWatch.stop();
    if (slot >= 0) own.dismiss(slot);
    slot = -1;
  }

  @Override
  public void evict(String reason) {
    String message = name + " was evicted: " + reason + '.';
    var cause = new ChannelEvictedException(message);
    if (!markEvicted(cause)) return;
    Essential free =
        () -> {
          own.meter().evicted();
          EVICTIONS.warn(message, null);
          evicted.accept(cause);
        };
    if (own.executor().inEventLoop()) free.run();
    else Essential.offer(own.executor(), free);
  }

  /** The connection's close ends it. */
  @Override
  public void windDown() {}

  @Override
  public void abort() {
    close();
  }

  @Override
  public Budget.@Nullable Holder holder() {
    return this;
  }
}
