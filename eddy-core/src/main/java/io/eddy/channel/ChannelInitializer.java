package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Log;

/**
 * Sets up each channel's pipeline as it is registered, and then removes itself. It runs on its
 * context's executor.
 */
@ChannelHandler.Sharable
public abstract class ChannelInitializer<C extends Channel> extends ChannelInboundHandlerAdapter {
  private static final Log LOG = new Log(ChannelInitializer.class);

  public ChannelInitializer() {}

  /** An initializer that runs a lambda. */
  public static <C extends Channel> ChannelInitializer<C> of(Setup<C> setup) {
    requireNonNull(setup, "setup");
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(C channel) throws Exception {
        setup.initChannel(channel);
      }
    };
  }

  /** The one method of an initializer. */
  @FunctionalInterface
  public interface Setup<C extends Channel> {
    void initChannel(C channel) throws Exception;
  }

  /** If this throws, the channel is closed. */
  protected abstract void initChannel(C channel) throws Exception;

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    initialize(ctx);
  }

  /** Reached only if a subclass replaced {@link #handlerAdded}. */
  @Override
  public final void channelRegistered(ChannelHandlerContext ctx) throws Exception {
    initialize(ctx);
    ctx.pipeline().fireChannelRegistered();
  }

  @SuppressWarnings("unchecked")
  private void initialize(ChannelHandlerContext ctx) throws Exception {
    try {
      initChannel((C) ctx.channel());
    } catch (Throwable failure) {
      exceptionCaught(ctx, failure);
    } finally {
      if (ctx.pipeline().context(this) != null) ctx.pipeline().remove(this);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    LOG.warn("Closing " + ctx.channel() + ", because its initializer failed", cause);
    ctx.close();
  }

  /** Spares the reflection that finding the annotation costs. */
  @Override
  public boolean isSharable() {
    return true;
  }
}
