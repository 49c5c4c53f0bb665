package io.eddy.internal.pipeline;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.internal.EndlessPromise;

/** Never completes, so one serves every write. Failures go to the pipeline. */
final class VoidPromise extends EndlessPromise {
  private boolean reporting;

  VoidPromise(Channel channel) {
    super(channel);
  }

  @Override
  public ChannelPromise unvoid() {
    return channel().newPromise().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
  }

  @Override
  public boolean tryFailure(Throwable cause) {
    var channel = (BaseChannel) channel();
    if (!channel.inLoop()) {
      channel.pipeline().fireExceptionCaught(cause);
    } else if (reporting) {
      channel.unhandledException(cause); // exceptionCaught wrote again, and would do so for ever.
    } else {
      reporting = true;
      channel.pipeline().fireExceptionCaught(cause);
      reporting = false;
    }
    return false;
  }
}
