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
 * A channel's handlers. Events go from the first to the last, and operations from the last to the
 * first. It takes over what is fired or written, and releases what passes the last inbound handler.
 *
 * <p>Any thread may change it. Lookups see a change at once; events see it when the loop gets to
 * it, in order with that thread's other operations. A null name asks for a generated one. A
 * duplicate name throws {@link IllegalArgumentException}, and a missing handler {@link
 * NoSuchElementException}. Among several handlers, a null ends the list.
 */
public interface ChannelPipeline
    extends ChannelInboundInvoker,
        ChannelOutboundInvoker,
        Iterable<Map.Entry<String, ChannelHandler>> {
  Channel channel();

  default ChannelPipeline addFirst(@Nullable String name, ChannelHandler handler) {
    return addFirst(null, name, handler);
  }

  ChannelPipeline addFirst(
      @Nullable EventExecutorGroup group, @Nullable String name, ChannelHandler handler);

  default ChannelPipeline addFirst(ChannelHandler... handlers) {
    return addFirst((EventExecutorGroup) null, handlers);
  }

  default ChannelPipeline addFirst(@Nullable EventExecutorGroup group, ChannelHandler... handlers) {
    for (ChannelHandler handler : upToNull(handlers).reversed())
      addFirst(group, (String) null, handler);
    return this;
  }

  default ChannelPipeline addLast(@Nullable String name, ChannelHandler handler) {
    return addLast(null, name, handler);
  }

  /**
   * Adds a handler whose methods run on one executor of the group, in order, and so may block.
   * Handlers of one channel that name the same group share an executor. A backlog of messages
   * pauses reading. A null group means the channel's loop.
   */
  ChannelPipeline addLast(
      @Nullable EventExecutorGroup group, @Nullable String name, ChannelHandler handler);

  default ChannelPipeline addLast(ChannelHandler... handlers) {
    return addLast((EventExecutorGroup) null, handlers);
  }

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

  default ChannelPipeline addBefore(
      String baseName, @Nullable String name, ChannelHandler handler) {
    return addBefore(null, baseName, name, handler);
  }

  ChannelPipeline addBefore(
      @Nullable EventExecutorGroup group,
      String baseName,
      @Nullable String name,
      ChannelHandler handler);

  default ChannelPipeline addAfter(String baseName, @Nullable String name, ChannelHandler handler) {
    return addAfter(null, baseName, name, handler);
  }

  ChannelPipeline addAfter(
      @Nullable EventExecutorGroup group,
      String baseName,
      @Nullable String name,
      ChannelHandler handler);

  ChannelPipeline remove(ChannelHandler handler);

  ChannelHandler remove(String name);

  <T extends ChannelHandler> T remove(Class<T> type);

  ChannelHandler removeFirst();

  ChannelHandler removeLast();

  /** What the old handler fires or writes as it is removed goes to the new one. */
  ChannelPipeline replace(ChannelHandler old, @Nullable String name, ChannelHandler handler);

  ChannelHandler replace(String oldName, @Nullable String name, ChannelHandler handler);

  <T extends ChannelHandler> T replace(
      Class<T> oldType, @Nullable String name, ChannelHandler handler);

  @Nullable ChannelHandlerContext firstContext();

  @Nullable ChannelHandlerContext lastContext();

  @Nullable ChannelHandlerContext context(ChannelHandler handler);

  @Nullable ChannelHandlerContext context(String name);

  @Nullable ChannelHandlerContext context(Class<? extends ChannelHandler> type);

  default @Nullable ChannelHandler first() {
    return handlerOf(firstContext());
  }

  default @Nullable ChannelHandler last() {
    return handlerOf(lastContext());
  }

  default @Nullable ChannelHandler get(String name) {
    return handlerOf(context(name));
  }

  default <T extends ChannelHandler> @Nullable T get(Class<T> type) {
    return type.cast(handlerOf(context(type)));
  }

  private static @Nullable ChannelHandler handlerOf(@Nullable ChannelHandlerContext context) {
    return context == null ? null : context.handler();
  }

  /** A copy, in pipeline order. */
  Map<String, ChannelHandler> toMap();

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
