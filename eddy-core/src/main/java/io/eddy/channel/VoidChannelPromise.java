package io.eddy.channel;

import io.eddy.channel.internal.EndlessPromise;

/** A promise that never completes, so one serves any number of writes. Any thread may call it. */
public final class VoidChannelPromise extends EndlessPromise {
  private final boolean fireException;

  /**
   * A failure goes to {@code exceptionCaught} if {@code fireException} is set, and otherwise
   * nowhere.
   */
  public VoidChannelPromise(Channel channel, boolean fireException) {
    super(channel);
    this.fireException = fireException;
  }

  @Override
  public ChannelPromise unvoid() {
    return fireException ? channel().voidPromise().unvoid() : new DefaultChannelPromise(channel());
  }

  @Override
  public boolean tryFailure(Throwable cause) {
    if (fireException) channel().voidPromise().tryFailure(cause);
    return false;
  }
}
