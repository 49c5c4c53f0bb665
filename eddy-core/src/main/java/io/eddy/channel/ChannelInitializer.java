package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Log;
import java.util.ArrayList;
import java.util.List;

/**
 * Sets up each channel's pipeline as the channel is registered, and then removes itself. One
 * instance serves all of a bootstrap's channels, so make handlers that keep state inside {@link
 * #initChannel}.
 *
 * {@snippet :
 * ChannelHandler setup = ChannelInitializer.of(
 *     accepted -> accepted.pipeline().addLast(new ChannelInboundHandlerAdapter()));
 * }
 */
@ChannelHandler.Sharable
public abstract class ChannelInitializer<C extends Channel> extends ChannelInboundHandlerAdapter {
  private static final Log LOG = new Log(ChannelInitializer.class);

  /** The contexts whose {@code initChannel} is on the stack. One initializer serves many loops. */
  private static final ScopedValue<List<ChannelHandlerContext>> UNDER_WAY =
      ScopedValue.newInstance();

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

  /** The body of a {@link ChannelInitializer}, as a lambda. */
  @FunctionalInterface
  public interface Setup<C extends Channel> {
    /** Adds the channel's handlers, on its loop. If it throws, the channel is closed. */
    void initChannel(C channel) throws Exception;
  }

  /**
   * Adds the channel's handlers. It runs once for each channel, on that channel's loop unless the
   * initializer was added with an executor. If it throws, that is logged and the channel is closed.
   */
  protected abstract void initChannel(C channel) throws Exception;

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    if (ctx.channel().isRegistered()) initialize(ctx);
  }

  /** Initializes the channel, unless {@link #handlerAdded} has done so or is doing so. */
  @Override
  public final void channelRegistered(ChannelHandlerContext ctx) throws Exception {
    if (UNDER_WAY.orElse(List.of()).contains(ctx)) {
      ctx.fireChannelRegistered();
    } else {
      initialize(ctx);
      ctx.pipeline().fireChannelRegistered();
    }
  }

  @SuppressWarnings("unchecked")
  private void initialize(ChannelHandlerContext ctx) throws Exception {
    List<ChannelHandlerContext> underWay = new ArrayList<>(UNDER_WAY.orElse(List.of()));
    underWay.add(ctx);
    try {
      ScopedValue.where(UNDER_WAY, underWay)
          .call(() -> {
            initChannel((C) ctx.channel());
            return ctx;
          });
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
