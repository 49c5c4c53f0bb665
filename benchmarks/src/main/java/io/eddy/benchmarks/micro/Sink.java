package io.eddy.benchmarks.micro;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.DecoderResultProvider;
import io.eddy.util.ReferenceCountUtil;

/** Ends a pipeline in either direction: it counts the messages that reach it, and releases them. */
final class Sink extends ChannelDuplexHandler {
  private int count;

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    if (message instanceof DecoderResultProvider decoded && decoded.decoderResult().isFailure()) {
      throw new IllegalStateException("Cannot decode", decoded.decoderResult().cause());
    }
    ReferenceCountUtil.release(message);
    count++;
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    ReferenceCountUtil.release(message);
    promise.trySuccess();
    count++;
  }

  /** Fails unless so many arrived since the last call, so that no benchmark times a failure. */
  int expectAtLeast(int expected) {
    int arrived = count;
    count = 0;
    if (arrived < expected) throw new IllegalStateException(arrived + " of " + expected + " came");
    return arrived;
  }
}
