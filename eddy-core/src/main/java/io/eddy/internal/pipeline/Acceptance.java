package io.eddy.internal.pipeline;

import io.eddy.channel.Channel;
import io.eddy.util.AttributeKey;
import io.eddy.util.ReferenceCountUtil;
import java.util.function.Consumer;

/** Takes each accepted channel from the end of its listener's pipeline to the bootstrap. */
public final class Acceptance {
  /** Where a bootstrap leaves what it does with each. */
  public static final AttributeKey<Consumer<Channel>> ACCEPTOR =
      AttributeKey.valueOf(Acceptance.class, "acceptor");

  private Acceptance() {}

  /** Whether a handler of the listener takes reads, or their completion. Any thread may ask. */
  public static boolean isWatched(BaseChannel listener) {
    return listener.pipeline.hasReadHandler();
  }

  public static void handOver(Channel listener, Object message) {
    Consumer<Channel> acceptor = listener.attr(ACCEPTOR).get();
    if (!(message instanceof Channel child)) ReferenceCountUtil.release(message);
    else if (acceptor == null) child.close();
    else if (child.isOpen()) acceptor.accept(child);
  }
}
