package io.eddy.channel;

import io.eddy.util.internal.Claimable;

/** A handler that does nothing, and passes exceptions on. It runs on its context's executor. */
public abstract class ChannelHandlerAdapter extends Claimable implements ChannelHandler {
  public ChannelHandlerAdapter() {}

  public boolean isSharable() {
    return getClass().isAnnotationPresent(Sharable.class);
  }

  /** For the constructor of a handler that keeps state for one channel. */
  protected void ensureNotSharable() {
    if (isSharable()) {
      throw new IllegalStateException(
          getClass().getName() + " keeps state, so it cannot be @Sharable");
    }
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {}

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {}

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    ctx.fireExceptionCaught(cause);
  }
}
