package io.eddy.channel;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.PartOf;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** The context of one half of a {@link CombinedChannelDuplexHandler}, which can leave by itself. */
final class HalfContext implements ChannelHandlerContext, PartOf<ChannelHandlerContext> {
  private static final ChannelHandler PASS_THROUGH = new ChannelDuplexHandler();

  private final ChannelHandlerContext whole;
  private final ChannelHandler handler;

  /** The half that sees the exceptions which this one passes on. */
  private final @Nullable HalfContext nextHalf;

  /** The handler's executor owns this. */
  private boolean removed;

  HalfContext(ChannelHandlerContext whole, ChannelHandler handler, @Nullable HalfContext nextHalf) {
    this.whole = whole;
    this.handler = handler;
    this.nextHalf = nextHalf;
  }

  @Override
  public ChannelHandlerContext whole() {
    return whole;
  }

  ChannelInboundHandler inbound() {
    return (ChannelInboundHandler) (removed ? PASS_THROUGH : handler);
  }

  ChannelOutboundHandler outbound() {
    return (ChannelOutboundHandler) (removed ? PASS_THROUGH : handler);
  }

  void remove() {
    if (!executor().inEventLoop() && Essential.offer(executor(), this::remove)) return;
    if (removed) return;
    removed = true;
    try {
      handler.handlerRemoved(this);
    } catch (Throwable failure) {
      fireExceptionCaught(
          new ChannelPipelineException(
              handler.getClass().getName() + ".handlerRemoved threw", failure));
    }
  }

  /** Gives a failure to this half or, if it has left, to whatever comes next. */
  void caught(Throwable cause) {
    if (!executor().inEventLoop() && Essential.offer(executor(), () -> caught(cause))) return;
    if (removed) {
      fireExceptionCaught(cause);
      return;
    }
    try {
      handler.exceptionCaught(this, cause);
    } catch (Throwable second) {
      if (second != cause) second.addSuppressed(cause);
      whole.fireExceptionCaught(second);
    }
  }

  @Override
  public ChannelHandlerContext fireExceptionCaught(Throwable cause) {
    if (nextHalf != null) nextHalf.caught(cause);
    else whole.fireExceptionCaught(cause);
    return this;
  }

  @Override
  public ChannelHandler handler() {
    return handler;
  }

  @Override
  public boolean isRemoved() {
    return removed || whole.isRemoved();
  }

  @Override
  public ChannelHandlerContext fireChannelRegistered() {
    whole.fireChannelRegistered();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelUnregistered() {
    whole.fireChannelUnregistered();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelActive() {
    whole.fireChannelActive();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelInactive() {
    whole.fireChannelInactive();
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelRead(Object message) {
    whole.fireChannelRead(message);
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelReadComplete() {
    whole.fireChannelReadComplete();
    return this;
  }

  @Override
  public ChannelHandlerContext fireUserEventTriggered(Object event) {
    whole.fireUserEventTriggered(event);
    return this;
  }

  @Override
  public ChannelHandlerContext fireChannelWritabilityChanged() {
    whole.fireChannelWritabilityChanged();
    return this;
  }

  @Override
  public ChannelFuture bind(SocketAddress localAddress, ChannelPromise promise) {
    return whole.bind(localAddress, promise);
  }

  @Override
  public ChannelFuture connect(
      SocketAddress remoteAddress, @Nullable SocketAddress localAddress, ChannelPromise promise) {
    return whole.connect(remoteAddress, localAddress, promise);
  }

  @Override
  public ChannelFuture disconnect(ChannelPromise promise) {
    return whole.disconnect(promise);
  }

  @Override
  public ChannelFuture close(ChannelPromise promise) {
    return whole.close(promise);
  }

  @Override
  public ChannelFuture deregister(ChannelPromise promise) {
    return whole.deregister(promise);
  }

  @Override
  public ChannelHandlerContext read() {
    whole.read();
    return this;
  }

  @Override
  public ChannelFuture write(Object message, ChannelPromise promise) {
    return whole.write(message, promise);
  }

  @Override
  public ChannelHandlerContext flush() {
    whole.flush();
    return this;
  }

  @Override
  public ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
    return whole.writeAndFlush(message, promise);
  }

  @Override
  public ChannelPromise newPromise() {
    return whole.newPromise();
  }

  @Override
  public ChannelPromise voidPromise() {
    return whole.voidPromise();
  }

  @Override
  public Channel channel() {
    return whole.channel();
  }

  @Override
  public ChannelPipeline pipeline() {
    return whole.pipeline();
  }

  @Override
  public EventExecutor executor() {
    return whole.executor();
  }

  @Override
  public String name() {
    return whole.name();
  }
}
