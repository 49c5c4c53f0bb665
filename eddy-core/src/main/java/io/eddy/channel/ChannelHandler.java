package io.eddy.channel;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A stage of a pipeline. It runs on its channel's loop, unless it is added with an executor. */
public interface ChannelHandler {
  /** Comes before any event, and not before the channel is registered. */
  void handlerAdded(ChannelHandlerContext ctx) throws Exception;

  void handlerRemoved(ChannelHandlerContext ctx) throws Exception;

  /** Receives what this handler threw, or what an earlier one passed on. */
  void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception;

  /** Marks a handler that one instance of may serve many pipelines. */
  @Documented
  @Inherited
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Sharable {}
}
