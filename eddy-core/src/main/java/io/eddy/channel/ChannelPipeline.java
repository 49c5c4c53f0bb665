package io.eddy.channel;

import io.eddy.util.concurrent.EventExecutorGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A channel's handlers, in order. Events, such as what was read, go from the first handler to the
 * last. Operations, such as writes, go from the last to the first and then to the socket. So
 * decoders and encoders come first, and the application's handler last. A message that passes the
 * last inbound handler is released.
 *
 * {@snippet :
 * pipeline.addLast("greeter", new ChannelInboundHandlerAdapter() {
 *   public void channelActive(ChannelHandlerContext ctx) {
 *     ctx.writeAndFlush(Unpooled.copiedBuffer("hello\n", UTF_8));
 *     ctx.fireChannelActive();
 *     ctx.pipeline().remove(this);
 *   }
 * });
 * }
 *
 * <p>Any thread may change it, at any time. Lookups see a change at once; events see it when the
 * loop gets to it, in order with that thread's other operations.
 *
 * <p>A null name asks for a generated one, and a duplicate name throws {@link
 * IllegalArgumentException}. Naming a handler that is absent throws {@link NoSuchElementException},
 * except in a lookup. Adding a handler a second time throws {@link ChannelPipelineException},
 * unless it is {@link ChannelHandler.Sharable}. Among several handlers, a null ends the list.
 */
public interface ChannelPipeline
    extends ChannelInboundInvoker,
        ChannelOutboundInvoker,
        Iterable<Map.Entry<String, ChannelHandler>> {
  Channel channel();

  /** Adds a handler next to the socket, where it sees events first and operations last. */
  default ChannelPipeline addFirst(@Nullable String name, ChannelHandler handler) {
    return addFirst(null, name, handler);
  }

  /**
   * Adds at the front, to run on the group: see {@link #addLast(EventExecutorGroup, String,
   * ChannelHandler)}.
   */
  ChannelPipeline addFirst(
      @Nullable EventExecutorGroup group, @Nullable String name, ChannelHandler handler);

  /** Adds handlers next to the socket, keeping them in the order given. */
  default ChannelPipeline addFirst(ChannelHandler... handlers) {
    return addFirst((EventExecutorGroup) null, handlers);
  }

  /**
   * Adds at the front, to run on the group: see {@link #addLast(EventExecutorGroup, String,
   * ChannelHandler)}.
   */
  default ChannelPipeline addFirst(@Nullable EventExecutorGroup group, ChannelHandler... handlers) {
    for (ChannelHandler handler : upToNull(handlers).reversed())
      addFirst(group, (String) null, handler);
    return this;
  }

  /** Adds a handler at the end, where it sees events last and operations first. */
  default ChannelPipeline addLast(@Nullable String name, ChannelHandler handler) {
    return addLast(null, name, handler);
  }

  /**
   * Adds a handler at the end whose methods run on one executor of the group, in order, and so may
   * block. Handlers of one channel that name the same group share an executor. A null group means
   * the channel's loop.
   *
   * <p>If messages pile up for the handler, reading pauses once memory is short, or at {@link
   * ChannelOption#HANDLER_BACKLOG_BYTES}.
   */
  ChannelPipeline addLast(
      @Nullable EventExecutorGroup group, @Nullable String name, ChannelHandler handler);

  /** Adds handlers at the end, in the order given, with generated names. */
  default ChannelPipeline addLast(ChannelHandler... handlers) {
    return addLast((EventExecutorGroup) null, handlers);
  }

  /**
   * Adds handlers at the end, to run on the group: see {@link #addLast(EventExecutorGroup, String,
   * ChannelHandler)}.
   */
  default ChannelPipeline addLast(@Nullable EventExecutorGroup group, ChannelHandler... handlers) {
    for (int i = 0; i < handlers.length && handlers[i] != null; i++)
      addLast(group, (String) null, handlers[i]);
    return this;
  }

  private static List<ChannelHandler> upToNull(ChannelHandler[] handlers) {
    int count = 0;
    while (count < handlers.length && handlers[count] != null) count++;
    return Arrays.asList(handlers).subList(0, count);
  }

  /** Adds a handler just before the one named {@code baseName}, on the side of the socket. */
  default ChannelPipeline addBefore(
      String baseName, @Nullable String name, ChannelHandler handler) {
    return addBefore(null, baseName, name, handler);
  }

  /**
   * Like {@link #addBefore(String, String, ChannelHandler)}, to run on an executor of the group.
   */
  ChannelPipeline addBefore(
      @Nullable EventExecutorGroup group,
      String baseName,
      @Nullable String name,
      ChannelHandler handler);

  /** Adds a handler just after the one named {@code baseName}, on the side away from the socket. */
  default ChannelPipeline addAfter(String baseName, @Nullable String name, ChannelHandler handler) {
    return addAfter(null, baseName, name, handler);
  }

  /** Like {@link #addAfter(String, String, ChannelHandler)}, to run on an executor of the group. */
  ChannelPipeline addAfter(
      @Nullable EventExecutorGroup group,
      String baseName,
      @Nullable String name,
      ChannelHandler handler);

  /**
   * Removes the handler, which then gets {@code handlerRemoved}. A handler may remove itself.
   *
   * @throws NoSuchElementException if it is not in this pipeline
   */
  ChannelPipeline remove(ChannelHandler handler);

  /** Removes and returns the handler of this name, or throws {@link NoSuchElementException}. */
  ChannelHandler remove(String name);

  /**
   * Removes and returns the first handler of this type, or throws {@link NoSuchElementException}.
   */
  <T extends ChannelHandler> T remove(Class<T> type);

  /**
   * Removes and returns the handler next to the socket, or throws {@link NoSuchElementException}.
   */
  ChannelHandler removeFirst();

  /** Removes and returns the handler at the end, or throws {@link NoSuchElementException}. */
  ChannelHandler removeLast();

  /**
   * Puts a handler in another's place, and on its executor. The new one gets {@code handlerAdded}
   * first, so what the old one fires or writes as it is removed goes to the new one.
   */
  ChannelPipeline replace(ChannelHandler old, @Nullable String name, ChannelHandler handler);

  /**
   * Like {@link #replace(ChannelHandler, String, ChannelHandler)}, by name. Returns the old
   * handler.
   */
  ChannelHandler replace(String oldName, @Nullable String name, ChannelHandler handler);

  /** Replaces the first handler of this type, and returns it. */
  <T extends ChannelHandler> T replace(
      Class<T> oldType, @Nullable String name, ChannelHandler handler);

  /** The context of the handler next to the socket, or null if the pipeline is empty. */
  @Nullable ChannelHandlerContext firstContext();

  /** The context of the handler at the end, or null if the pipeline is empty. */
  @Nullable ChannelHandlerContext lastContext();

  /** The handler's context, or null if it is not in this pipeline. */
  @Nullable ChannelHandlerContext context(ChannelHandler handler);

  /** The context of the handler of this name, or null. */
  @Nullable ChannelHandlerContext context(String name);

  /** The context of the first handler of this type or a subtype, or null. */
  @Nullable ChannelHandlerContext context(Class<? extends ChannelHandler> type);

  /** The handler next to the socket, or null if the pipeline is empty. */
  default @Nullable ChannelHandler first() {
    return handlerOf(firstContext());
  }

  /** The handler at the end, or null if the pipeline is empty. */
  default @Nullable ChannelHandler last() {
    return handlerOf(lastContext());
  }

  /** The handler of this name, or null. */
  default @Nullable ChannelHandler get(String name) {
    return handlerOf(context(name));
  }

  /** The first handler of this type or a subtype, or null. */
  default <T extends ChannelHandler> @Nullable T get(Class<T> type) {
    return type.cast(handlerOf(context(type)));
  }

  private static @Nullable ChannelHandler handlerOf(@Nullable ChannelHandlerContext context) {
    return context == null ? null : context.handler();
  }

  /** A copy of the handlers by name, in pipeline order. */
  Map<String, ChannelHandler> toMap();

  /** A copy of the handlers' names, in pipeline order. */
  default List<String> names() {
    return new ArrayList<>(toMap().keySet());
  }

  @Override
  default Iterator<Map.Entry<String, ChannelHandler>> iterator() {
    return toMap().entrySet().iterator();
  }

  @Override
  ChannelPipeline fireChannelRegistered();

  @Override
  ChannelPipeline fireChannelUnregistered();

  @Override
  ChannelPipeline fireChannelActive();

  @Override
  ChannelPipeline fireChannelInactive();

  @Override
  ChannelPipeline fireExceptionCaught(Throwable cause);

  @Override
  ChannelPipeline fireUserEventTriggered(Object event);

  @Override
  ChannelPipeline fireChannelRead(Object message);

  @Override
  ChannelPipeline fireChannelReadComplete();

  @Override
  ChannelPipeline fireChannelWritabilityChanged();

  @Override
  ChannelPipeline flush();
}
