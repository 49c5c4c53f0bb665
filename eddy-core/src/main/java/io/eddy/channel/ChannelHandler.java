package io.eddy.channel;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A stage of a {@link ChannelPipeline}. A {@link ChannelInboundHandler} receives events, such as
 * what was read, and a {@link ChannelOutboundHandler} intercepts operations, such as writes.
 *
 * <p>Its methods run on the channel's loop, so they need no locks and must not block. A handler
 * that blocks is added with an executor, and then runs there. Make a new handler for each channel,
 * unless its class is {@link Sharable}.
 */
public interface ChannelHandler {
  /**
   * Called when the handler joins a pipeline, before any event, but not before the channel is
   * registered. The channel may be active already. If this throws, the handler is removed and a
   * {@link ChannelPipelineException} is fired.
   */
  void handlerAdded(ChannelHandlerContext ctx) throws Exception;

  /**
   * Called when the handler is removed, as every handler is after its channel closes. Release
   * whatever it still holds here.
   */
  void handlerRemoved(ChannelHandlerContext ctx) throws Exception;

  /**
   * Receives a failure: one that this handler threw from an event, one that an earlier handler
   * passed on, or an I/O error. Deal with it, usually by closing, or pass it on with {@code
   * ctx.fireExceptionCaught}. One that passes the last handler is logged, and that alone does not
   * close the channel.
   */
  void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception;

  /**
   * Lets one instance of a handler be added to many pipelines. It may then be called on several
   * threads at once, so it must be thread-safe. Without this, adding a {@link
   * ChannelHandlerAdapter} a second time throws {@link ChannelPipelineException}.
   */
  @Documented
  @Inherited
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Sharable {}
}
