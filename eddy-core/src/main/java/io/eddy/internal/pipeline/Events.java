package io.eddy.internal.pipeline;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerAdapter;
import io.eddy.channel.ChannelInboundHandler;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOutboundHandler;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;

/** One bit for each handler method, and which of them a handler class really implements. */
final class Events {
  static final int EXCEPTION = 1;
  static final int REGISTERED = 1 << 1;
  static final int UNREGISTERED = 1 << 2;
  static final int ACTIVE = 1 << 3;
  static final int INACTIVE = 1 << 4;
  static final int MESSAGE = 1 << 5;
  static final int READ_COMPLETE = 1 << 6;
  static final int USER_EVENT = 1 << 7;
  static final int WRITABILITY = 1 << 8;
  static final int BIND = 1 << 9;
  static final int CONNECT = 1 << 10;
  static final int DISCONNECT = 1 << 11;
  static final int CLOSE = 1 << 12;
  static final int DEREGISTER = 1 << 13;
  static final int READ = 1 << 14;
  static final int WRITE = 1 << 15;
  static final int FLUSH = 1 << 16;

  static final int INBOUND = BIND - 1;
  static final int OUTBOUND = (FLUSH << 1) - BIND;

  /** In the order of the bits. */
  private static final List<String> METHODS =
      List.of(
          "exceptionCaught",
          "channelRegistered",
          "channelUnregistered",
          "channelActive",
          "channelInactive",
          "channelRead",
          "channelReadComplete",
          "userEventTriggered",
          "channelWritabilityChanged",
          "bind",
          "connect",
          "disconnect",
          "close",
          "deregister",
          "read",
          "write",
          "flush");

  private static final Set<Class<?>> PASS_THROUGH =
      Set.of(
          Object.class,
          ChannelHandlerAdapter.class,
          ChannelInboundHandlerAdapter.class,
          ChannelOutboundHandler.class);

  private static final ClassValue<Integer> HANDLED =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          int possible = EXCEPTION;
          if (ChannelInboundHandler.class.isAssignableFrom(type)) possible |= INBOUND;
          if (ChannelOutboundHandler.class.isAssignableFrom(type)) possible |= OUTBOUND;
          try {
            return possible & overridden(type);
          } catch (LinkageError namesAnAbsentClass) {
            return possible;
          }
        }
      };

  private Events() {}

  static int handledBy(ChannelHandler handler) {
    return HANDLED.get(handler.getClass());
  }

  private static int overridden(Class<?> type) {
    int events = 0;
    for (Method method : type.getMethods()) {
      int bit = METHODS.indexOf(method.getName());
      if (bit >= 0 && !PASS_THROUGH.contains(method.getDeclaringClass())) events |= 1 << bit;
    }
    return events;
  }
}
