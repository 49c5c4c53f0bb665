package io.eddy.differential.interpreter;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.ChannelInputShutdownReadComplete;
import io.netty.channel.socket.DuplexChannel;
import java.net.SocketAddress;

/** The first handler. It sees what reaches the channel, and so knows what the peer must get. */
final class Wire extends ChannelDuplexHandler {
  static final String NAME = "wire";

  private final Differences differences;
  private ChannelHandlerContext context;
  private boolean inputEnded;
  Object lastWritten;
  long takenBytes;
  long flushedBytes;
  long readBytes;

  Wire(Differences differences) {
    this.differences = differences;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    context = ctx;
  }

  /** Closes from here, where no handler of the program can refuse. */
  void closeChannel() {
    context.close();
  }

  boolean takesWrites() {
    Channel channel = context.channel();
    return channel.isOpen()
        && !(channel.isActive()
            && channel instanceof DuplexChannel duplex
            && duplex.isOutputShutdown());
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remote,
      SocketAddress local,
      ChannelPromise promise) {
    differences.connecting();
    ctx.connect(remote, local, promise);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    lastWritten = message;
    differences.writeArrived();
    if (takesWrites()
        && (message instanceof ByteBuf || !(ctx.channel() instanceof DuplexChannel))) {
      if (message instanceof ByteBuf buffer) takenBytes += buffer.readableBytes();
      differences.writeTaken(promise);
    } else {
      differences.writeRefused(promise);
    }
    ctx.write(message, promise);
  }

  @Override
  public void flush(ChannelHandlerContext ctx) {
    if (takesWrites()) {
      differences.flushing();
      if (ctx.channel().isActive()) flushedBytes = takenBytes;
      else takenBytes = 0;
    }
    ctx.flush();
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
    differences.closing();
    ctx.close(promise);
  }

  @Override
  public void read(ChannelHandlerContext ctx) {
    // On Netty a read before the connect spins the selector, and one after the end fails on epoll.
    boolean harmful =
        ctx.channel() instanceof DuplexChannel socket && (!socket.isActive() || inputEnded);
    differences.reading(harmful ? () -> {} : ctx::read);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    inputEnded |= event instanceof ChannelInputShutdownReadComplete;
    if (event instanceof ChannelInputShutdownEvent
        || event instanceof ChannelInputShutdownReadComplete) differences.inputEndEvent();
    ctx.fireUserEventTriggered(event);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) {
    differences.batchEnded();
    ctx.fireChannelReadComplete();
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) {
    differences.active();
    ctx.fireChannelActive();
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    if (message instanceof ByteBuf buffer) {
      readBytes += buffer.readableBytes();
      differences.inputArrived();
    }
    differences.otherWork();
    ctx.fireChannelRead(message);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) {
    differences.writabilityChanged();
    ctx.fireChannelWritabilityChanged();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    differences.failed(cause);
    ctx.fireExceptionCaught(cause);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    differences.inactive();
    ctx.fireChannelInactive();
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext ctx) {
    differences.unregistered();
    ctx.fireChannelUnregistered();
  }
}
