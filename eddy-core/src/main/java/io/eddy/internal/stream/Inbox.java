package io.eddy.internal.stream;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.AdaptiveRecvByteBufAllocator;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.RecvByteBufAllocator;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.channel.socket.ChannelInputShutdownReadComplete;
import io.eddy.internal.loop.WriteBudget;
import io.eddy.internal.pipeline.Settings;
import java.io.IOException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A stream's input. */
final class Inbox extends Intake {
  private final StreamChannel channel;
  private @Nullable Sizes sizes;

  private record Sizes(RecvByteBufAllocator source, RecvByteBufAllocator.Handle handle) {}

  /** The loop's time when bytes last came, or long ago. */
  long lastArrival = Long.MIN_VALUE / 2;

  /** The socket itself has reported its end, as opposed to shutdownInput(). */
  private boolean exhausted;

  private volatile boolean shutDown;

  Inbox(StreamChannel channel) {
    super(channel);
    this.channel = channel;
  }

  @Override
  public void received(Object message, boolean more) {
    lastArrival = channel.reactor().turnTime();
    super.received(message, more);
  }

  @Override
  public void inputEnded(@Nullable IOException cause) {
    exhausted = true;
    super.inputEnded(cause);
  }

  @Override
  boolean hasEnded() {
    return exhausted;
  }

  Throttle throttle() {
    return channel.throttle();
  }

  boolean isShutDown() {
    return shutDown;
  }

  /** Linux goes on queueing input after shutdown(SHUT_RD), so this is done without the kernel. */
  void shutDown() {
    shutDown = true;
    discard();
    endLater();
  }

  @Override
  boolean isDeliverable() {
    return channel.settings().takesDriverBuffers;
  }

  @Override
  Object takeHeld(ArrayDeque<Object> messages) {
    if (isDeliverable()) return messages.remove();
    Settings settings = channel.settings();
    var arrived = (ByteBuf) messages.element();
    RecvByteBufAllocator chosen = settings.get(ChannelOption.RCVBUF_ALLOCATOR);
    if (sizes == null || chosen != sizes.source) sizes = new Sizes(chosen, chosen.newHandle());
    RecvByteBufAllocator.Handle handle = sizes.handle;
    ByteBuf copy =
        chosen == AdaptiveRecvByteBufAllocator.DEFAULT
            ? settings.allocator.ioBuffer(arrived.readableBytes())
            : handle.allocate(settings.allocator);
    int length = Math.clamp(copy.writableBytes(), 1, arrived.readableBytes());
    copy.writeBytes(arrived, length);
    if (!arrived.isReadable()) drop(messages.remove());
    handle.lastBytesRead(length);
    return copy;
  }

  @Override
  void deliver(Object message) {
    noteInput(((ByteBuf) message).readableBytes());
    channel.pipeline().fireChannelRead(message);
  }

  @Override
  void drop(Object message) {
    ((ByteBuf) message).release();
  }

  @Override
  void afterHandlers() {
    channel.afterRead();
  }

  @Override
  void deliverEnd(@Nullable IOException failure) {
    shutDown = true;
    if (failure != null) {
      channel.pipeline().fireExceptionCaught(failure);
      channel.abort(failure);
    } else if (channel.settings().get(ChannelOption.ALLOW_HALF_CLOSURE)) {
      channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
      channel.pipeline().fireUserEventTriggered(ChannelInputShutdownReadComplete.INSTANCE);
    } else {
      channel.windDown();
    }
  }

  @Override
  public void writable() {
    channel.reactor().meter().eventBegins();
    channel.writable();
  }

  @Override
  public void sent(boolean full, @Nullable IOException failure) {
    channel.reactor().meter().eventBegins();
    channel.outbox.sent(full, failure);
  }

  @Override
  public WriteBudget.Debtor debtor() {
    return channel.backlog;
  }
}
