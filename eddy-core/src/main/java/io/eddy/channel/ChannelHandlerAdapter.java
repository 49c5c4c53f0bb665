package io.eddy.channel;

import io.eddy.util.internal.Claimable;

/** A handler that does nothing, and passes exceptions on. It runs on its context's executor. */
public abstract class ChannelHandlerAdapter extends Claimable implements ChannelHandler {
  public ChannelHandlerAdapter() {}

  /**
   * Whether this instance may be added more than once. By default, whether its class is {@link
   * ChannelHandler.Sharable}.
   */
  public boolean isSharable() {
    return getClass().isAnnotationPresent(Sharable.class);
  }

  /**
   * Throws {@link IllegalStateException} if {@link #isSharable}. A handler that keeps state for one
   * channel calls it from its constructor.
   */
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
