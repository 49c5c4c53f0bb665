package io.eddy.channel.local;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelOption;
import io.eddy.internal.flow.Conduit;
import io.eddy.internal.flow.FlowChannel;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.pipeline.Config;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.ReadDemand;
import org.jspecify.annotations.Nullable;

/**
 * What the two local channels share: an address, and input that other threads hand over. Not API.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class LocalBase<T> extends FlowChannel {
  final Bindings bindings = Bindings.current();
  final Arrivals<T> arrivals;
  volatile @Nullable LocalAddress local;
  private final Config config;

  /** How much may wait unread before the peer's writes do, or 0 to leave that to the budget. */
  volatile int window;

  private final class LocalConfig extends Config {
    LocalConfig() {
      super(LocalBase.this);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <V> @Nullable V getOption(ChannelOption<V> option) {
      return option == ChannelOption.SO_RCVBUF ? (V) (Integer) window : super.getOption(option);
    }

    @Override
    public <V> boolean setOption(ChannelOption<V> option, V value) {
      if (option != ChannelOption.SO_RCVBUF) return super.setOption(option, value);
      window = Checks.positive((Integer) value, option.name());
      return true;
    }
  }

  @SuppressWarnings("this-escape")
  LocalBase(@Nullable Channel parent) {
    super(parent);
    config = new LocalConfig();
    arrivals = new Arrivals<>(() -> later(this::deliver));
  }

  /** Takes the message out of what arrived. */
  abstract Object unwrap(T arrived);

  private void deliver() {
    if (!inLoop()) { // The channel has moved to another loop.
      later(this::deliver);
      return;
    }
    try {
      T next;
      for (int left = settings().maxMessagesPerRead();
          left > 0 && (next = arrivals.poll()) != null;
          left--) received(unwrap(next), left > 1 && !arrivals.isEmpty());
      readComplete();
      if (arrivals.isAtEnd()) inputEnded(null);
    } finally {
      arrivals.readerFinished();
    }
  }

  abstract class LocalConduit implements Conduit {
    @Override
    public void attach(ChannelLoop loop) {}

    @Override
    public final void detach() {
      arrivals.demand(ReadDemand.NONE);
      later(LocalBase.this::released);
    }

    @Override
    public final void reading(ReadDemand demand) {
      arrivals.demand(demand);
    }

    @Override
    public boolean close(boolean reset) {
      bindings.unbind(LocalBase.this);
      for (T left : arrivals.close()) discard(unwrap(left));
      return true;
    }
  }

  @Override
  protected final Config options() {
    return config;
  }

  @Override
  public ChannelConfig config() {
    return config;
  }

  @Override
  public @Nullable LocalAddress localAddress() {
    return local;
  }
}
