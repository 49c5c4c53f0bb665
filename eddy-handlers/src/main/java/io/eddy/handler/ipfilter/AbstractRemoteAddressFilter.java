package io.eddy.handler.ipfilter;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.util.ReferenceCountUtil;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Decides on a connection as soon as its peer is known, and then leaves the pipeline. A rejected
 * connection is closed, and none of its input gets past. So is one for which {@link #accept}
 * throws. It runs on its context's executor.
 */
public abstract class AbstractRemoteAddressFilter<T extends SocketAddress>
    extends ChannelInboundHandlerAdapter {
  /** Takes the filter's place, since a close may have to wait for a last reply. */
  private static final class Rejected extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ReferenceCountUtil.release(message);
    }
  }

  public AbstractRemoteAddressFilter() {}

  /** Decides, once for each channel, whether to keep the connection. False closes it. */
  protected abstract boolean accept(ChannelHandlerContext ctx, T remoteAddress) throws Exception;

  /** Called after {@link #accept} has returned true, just before the filter leaves the pipeline. */
  protected void channelAccepted(ChannelHandlerContext ctx, T remoteAddress) {}

  /**
   * Called after {@link #accept} has returned false, and may write a last reply. The close waits
   * for the future that this returns, unless that is null.
   */
  protected @Nullable ChannelFuture channelRejected(ChannelHandlerContext ctx, T remoteAddress) {
    return null;
  }

  @Override
  public void channelRegistered(ChannelHandlerContext ctx) throws Exception {
    if (ctx.channel().remoteAddress() != null) decide(ctx);
    ctx.fireChannelRegistered();
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    decide(ctx);
    ctx.fireChannelActive();
  }

  /** For a filter that was added to an active channel. */
  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    boolean accepted = false;
    try {
      accepted = decide(ctx);
    } finally {
      if (accepted) ctx.fireChannelRead(message);
      else ReferenceCountUtil.release(message);
    }
  }

  @SuppressWarnings("unchecked")
  private boolean decide(ChannelHandlerContext ctx) throws Exception {
    T peer = (T) ctx.channel().remoteAddress();
    boolean accepted = false;
    ChannelFuture lastReply = null;
    try {
      if (peer == null)
        throw new IllegalStateException(ctx.channel() + " has no remote address to filter by");
      accepted = accept(ctx, peer);
      if (accepted) channelAccepted(ctx, peer);
      else lastReply = channelRejected(ctx, peer);
    } finally {
      if (accepted) leave(ctx);
      else reject(ctx, lastReply);
    }
    return accepted;
  }

  private static void leave(ChannelHandlerContext ctx) {
    if (!ctx.isRemoved()) ctx.pipeline().remove(ctx.name());
  }

  private static void reject(ChannelHandlerContext ctx, @Nullable ChannelFuture lastReply) {
    if (!ctx.isRemoved()) ctx.pipeline().replace(ctx.name(), ctx.name(), new Rejected());
    if (lastReply == null) ctx.close();
    else lastReply.addListener(_ -> ctx.close());
  }
}
