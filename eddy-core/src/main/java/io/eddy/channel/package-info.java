/**
 * Channels, pipelines, handlers and event loops: the types that every Eddy program uses.
 *
 * <p>A {@link Channel} is one connection or listener. It is served by one {@link EventLoop}, a
 * thread that it shares with many other channels, from an {@link EventLoopGroup}. What the channel
 * reads passes through the handlers of its {@link ChannelPipeline}, and what you write passes back
 * through them. To write a handler, extend {@link SimpleChannelInboundHandler} or {@link
 * ChannelInboundHandlerAdapter}. To open a channel, use the bootstraps in {@code
 * io.eddy.bootstrap}.
 *
 * <p>Any thread may call a channel, its pipeline or a handler's context. On the channel's loop the
 * call runs at once; from any other thread it is queued, in order. Handlers run on the loop and
 * must not block, unless they are added with an executor. Whoever is handed a buffer owns it, and
 * must release it or hand it on.
 */
package io.eddy.channel;
