package io.eddy.internal.stream;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.loop.Reactor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stream's side of the hooks for handlers that keep writes back. */
public final class HandlerHooks {
  private HandlerHooks() {}

  public static void withhold(StreamChannel channel, Object message, Consumer<Runnable> keeper) {
    Runnable hold = () -> keeper.accept(new HeldWrite(channel, message, true).begin());
    if (!channel.onLoop()) {
      hold.run();
      channel.runLater(() -> {
        if (channel.onLoop()) channel.backlog.checkUnwritable();
      });
      return;
    }
    Reactor loop = channel.reactor();
    // The handler is waiting for this channel's input, so only other sources may be paused.
    if (loop.reader() == channel.inbox) loop.apartFromRead(hold);
    else hold.run();
    channel.backlog.checkUnwritable();
  }

  public static void write(
      StreamChannel channel, byte[] head, int length, ByteBuf rest, ChannelPromise promise) {
    channel.enqueue(head, length, rest, promise);
  }

  public static @Nullable Throwable refusal(StreamChannel channel) {
    return channel.backlog.isShut() ? channel.whyShut() : null;
  }

  public static void beforeOutputEnds(StreamChannel channel, Runnable lastWrites) {
    // A later layer writes through the earlier ones, so it goes first.
    Runnable earlier = channel.lastWrites;
    channel.lastWrites =
        () -> {
          lastWrites.run();
          if (earlier != null) earlier.run();
        };
  }

  public static void pauseReads(StreamChannel channel, boolean paused) {
    if (channel.onLoop()) channel.throttle().pauseForHandler(paused);
    else channel.runLater(() -> pauseReads(channel, paused));
  }

  public static boolean isPausedWithProgress(StreamChannel channel) {
    return channel.isPausedWithProgress();
  }

  public static long sentBytes(StreamChannel channel) {
    return channel.outbox.sentBytes();
  }
}
