package io.eddy.benchmarks.programs;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;

/** Hands on reads, writes and flushes, and does nothing else. */
public final class PassThrough extends ChannelDuplexHandler {
  /**
   * Copies of this class. To the JIT each is another type with its own profile, as the handlers of
   * a real pipeline are, whereas instances of one class would all be inlined.
   */
  public static List<Constructor<? extends ChannelHandler>> distinctClasses(int count)
      throws IOException, ReflectiveOperationException {
    var classes = new ArrayList<Constructor<? extends ChannelHandler>>();
    while (classes.size() < count) {
      try (InputStream file = PassThrough.class.getResourceAsStream("PassThrough.class")) {
        byte[] code = requireNonNull(file).readAllBytes();
        Class<?> copy = MethodHandles.lookup().defineHiddenClass(code, true).lookupClass();
        classes.add(copy.asSubclass(ChannelHandler.class).getConstructor());
      }
    }
    return classes;
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    ctx.fireChannelRead(message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) {
    ctx.fireChannelReadComplete();
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    ctx.write(message, promise);
  }

  @Override
  public void flush(ChannelHandlerContext ctx) {
    ctx.flush();
  }
}
