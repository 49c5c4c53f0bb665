package io.eddy.channel;

import io.eddy.buffer.ByteBuf;

/**
 * Receives a channel's events, on its context's executor. Extend {@link
 * ChannelInboundHandlerAdapter} to override only some. They come in this order:
 *
 * <p>{@code channelRegistered}, {@code channelActive}, any number of {@code channelRead} in batches
 * that each end with {@code channelReadComplete}, {@code channelInactive}, {@code
 * channelUnregistered}.
 *
 * <p>An event stops at this handler unless it calls the matching {@code fire} method of its
 * context. What a method throws goes to this handler's {@link #exceptionCaught}.
 */
public interface ChannelInboundHandler extends ChannelHandler {
  /** The channel has been given to a loop. It may not be connected yet. */
  void channelRegistered(ChannelHandlerContext ctx) throws Exception;

  /**
   * The channel has left its loop, because it closed or was deregistered. After a close this is the
   * last event.
   */
  void channelUnregistered(ChannelHandlerContext ctx) throws Exception;

  /**
   * The channel is connected, or is bound if it is a listener or a UDP socket. This happens at most
   * once, and is the place to send a first message.
   */
  void channelActive(ChannelHandlerContext ctx) throws Exception;

  /**
   * The channel has closed, for whatever reason, and writes now fail. It comes only to a channel
   * that had been active.
   */
  void channelInactive(ChannelHandlerContext ctx) throws Exception;

  /**
   * Receives a notice that is not part of the data, such as an idle timeout or the end of a
   * handshake. Pass on those that you do not know. If it is reference-counted, this handler owns
   * it.
   */
  void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception;

  /**
   * Receives a message, which this handler now owns. It must release it, pass it on with {@code
   * ctx.fireChannelRead}, or write it; and that holds even if this method throws.
   *
   * <p>Without a decoder, a TCP channel's message is a {@link ByteBuf} with whatever bytes have
   * arrived, which may be part of what the peer wrote or several of its writes together. A
   * listener's message is the {@link Channel} that it accepted.
   */
  void channelRead(ChannelHandlerContext ctx, Object message) throws Exception;

  /**
   * The current batch of reads is over, which makes this a good place to flush replies. It says
   * nothing about whether a whole message has arrived.
   */
  void channelReadComplete(ChannelHandlerContext ctx) throws Exception;

  /**
   * {@link Channel#isWritable} has changed. Check it, and stop or resume producing. This may be
   * called from inside a {@code write} or a {@code flush}.
   */
  void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception;
}
