package io.eddy.internal.stream;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.internal.loop.Account;
import io.eddy.internal.loop.WriteBudget;
import io.eddy.util.internal.Essential;

/** A write that waits in a handler, and counts as if it were in the channel's own queue. */
public final class HeldWrite implements Essential {
  private final WritingChannel channel;

  /** Kept, since the channel may move to another before the refund. */
  private final WriteBudget budget;

  private final boolean inTransit;
  private final long weight;
  private boolean isReply;

  /** The loop had ended, so nothing was charged. */
  private boolean refused;

  /**
   * One {@code inTransit}, to another executor or past a handshake, also counts against the water
   * marks. Others must not, since their handler may be waiting for the channel to be writable.
   */
  public HeldWrite(WritingChannel channel, Object message, boolean inTransit) {
    this.channel = channel;
    budget = channel.backlog.budget();
    this.inTransit = inTransit;
    int length =
        switch (message) {
          case ByteBuf bytes -> bytes.readableBytes();
          case ByteBufHolder holder -> holder.content().readableBytes();
          case CharSequence text -> text.length();
          case byte[] array -> array.length;
          default -> inTransit ? 0 : Backlog.FILE_WEIGHT;
        };
    int capacity = message instanceof ByteBuf bytes ? bytes.capacity() : 0;
    weight = Backlog.weigh(length, capacity - TransitWrite.ORDINARY_SLACK);
  }

  /** Starts the charge. On another executor that takes a task, which the refund then follows. */
  public HeldWrite begin() {
    if (channel.onLoop()) charge();
    else if (!channel.runLater(this::begin)) refused = true;
    return this;
  }

  private void charge() {
    isReply = channel instanceof StreamChannel stream && Throttle.noteWrite(stream, weight);
    if (inTransit) channel.backlog.departed(weight, weight);
    else channel.backlog.queued(weight, weight);
    Account.chargeOnAnyThread(budget, weight);
    budget.enforce();
  }

  /** The handler has passed the write on, or failed it. */
  @Override
  public void run() {
    if (refused) return;
    if (!channel.onLoop()) {
      if (!channel.runLater(this)) budget.charge(-weight);
      return;
    }
    if (inTransit) channel.backlog.arrived(weight);
    else channel.backlog.dequeued(weight);
    Account.chargeOnAnyThread(budget, -weight);
    if (channel instanceof StreamChannel stream) {
      if (isReply) stream.backlog.replySent(weight);
      stream.queueShrank();
    }
    if (inTransit && !channel.backlog.isWritable()) channel.settleSoon();
  }
}
