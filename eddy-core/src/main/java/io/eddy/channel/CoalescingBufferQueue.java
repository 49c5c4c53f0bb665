package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.CompositeByteBuf;
import io.eddy.buffer.Unpooled;

/**
 * A queue that joins buffers without copying them. What it holds counts towards the write budget.
 * Only the channel's loop, or one handler's executor, may call it.
 */
public final class CoalescingBufferQueue extends AbstractCoalescingBufferQueue {
  private final Channel channel;

  public CoalescingBufferQueue(Channel channel) {
    this(channel, 4);
  }

  public CoalescingBufferQueue(Channel channel, int initSize) {
    this(channel, initSize, false);
  }

  /** With {@code updateWritability}, it counts towards the channel's writability too. */
  public CoalescingBufferQueue(Channel channel, int initSize, boolean updateWritability) {
    super(channel, initSize, updateWritability);
    this.channel = requireNonNull(channel, "channel");
  }

  /** Gives the caller up to this many bytes, as one buffer. The caller completes the promise. */
  public ByteBuf remove(int bytes, ChannelPromise aggregatePromise) {
    return requireNonNull(remove(channel.alloc(), bytes, aggregatePromise));
  }

  /** Empties the queue: releases every buffer, and fails its write with this cause. */
  public void releaseAndFailAll(Throwable cause) {
    releaseAndFailAll(channel, cause);
  }

  /** Always a new composite, since one that was written may be shared. */
  @Override
  protected ByteBuf composeFirst(ByteBufAllocator alloc, ByteBuf first) {
    return alloc.compositeBuffer(Integer.MAX_VALUE).addComponent(true, first);
  }

  @Override
  protected ByteBuf compose(ByteBufAllocator alloc, ByteBuf cumulation, ByteBuf next) {
    return ((CompositeByteBuf) cumulation).addComponent(true, next);
  }

  @Override
  protected ByteBuf removeEmptyValue() {
    return Unpooled.EMPTY_BUFFER;
  }
}
