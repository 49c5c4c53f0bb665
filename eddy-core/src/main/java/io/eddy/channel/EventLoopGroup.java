package io.eddy.channel;

import io.eddy.util.concurrent.EventExecutorGroup;

/**
 * A set of {@link EventLoop}s, each a thread, among which channels are shared out. One group is
 * usually enough for a whole program. Any thread may call it.
 *
 * {@snippet :
 * try (EventLoopGroup loops = EventLoopGroup.create()) {
 *   Channel listener =
 *       new ServerBootstrap().group(loops).childHandler(handler).bind(8080).sync().channel();
 *   listener.closeFuture().sync();
 * }
 * }
 *
 * <p>A loop's thread starts on first use, and by default keeps the JVM alive. Closing the group
 * closes its channels, and waits for what they have yet to send.
 */
public interface EventLoopGroup extends EventExecutorGroup {
  /**
   * Returns a group with one loop for each processor, on the best {@link Transport} that works
   * here.
   */
  static EventLoopGroup create() {
    return builder().build();
  }

  /** Like {@link #create()}, with this many loops. Zero means one for each processor. */
  static EventLoopGroup create(int loops) {
    return builder().loops(loops).build();
  }

  /** Starts to configure a group: its driver, threads, memory budget and so on. */
  static EventLoopGroupBuilder builder() {
    return new EventLoopGroupBuilder();
  }

  @Override
  EventLoop next();

  /**
   * Gives a channel to the next loop, which then serves it. A bootstrap does this for you. The
   * future fails if the channel is closed, is registered already, or cannot run on that loop. If
   * the loop has shut down, the channel is closed too.
   */
  default ChannelFuture register(Channel channel) {
    return next().register(channel);
  }

  /** Like {@link #register(Channel)} for the promise's channel, and completes that promise. */
  default ChannelFuture register(ChannelPromise promise) {
    return next().register(promise);
  }

  /** Like {@link #register(Channel)}, and completes the given promise. */
  default ChannelFuture register(Channel channel, ChannelPromise promise) {
    return next().register(channel, promise);
  }
}
