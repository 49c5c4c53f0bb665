package io.eddy.bootstrap;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.ServerChannel;
import io.eddy.channel.nio.NioEventLoop;
import io.eddy.channel.socket.nio.NioServerDomainSocketChannel;
import io.eddy.channel.socket.nio.NioServerSocketChannel;
import io.eddy.internal.driver.Driver;
import io.eddy.internal.pipeline.Acceptance;
import io.eddy.internal.socket.ListenerPerLoop;
import io.eddy.util.AttributeKey;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.internal.Log;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens listeners. Configure it on one thread; then any may use it, and each {@code bind} makes a
 * new listener.
 *
 * {@snippet :
 * Channel listener =
 *     new ServerBootstrap()
 *         .group(group)
 *         .childHandler(accepted -> accepted.pipeline().addLast(handler))
 *         .bind(8080)
 *         .sync()
 *         .channel();
 * }
 *
 * <p>The {@code child} settings are for each accepted channel. That channel first passes through
 * the listener's own {@link #handler}, which can refuse it by closing it. One that cannot be set up
 * or registered is closed, and a warning is logged.
 */
public class ServerBootstrap extends AbstractBootstrap<ServerBootstrap, ServerChannel> {
  private static final Log LOG = new Log(ServerBootstrap.class);

  volatile @Nullable EventLoopGroup childGroup;
  volatile @Nullable ChannelHandler childHandler;
  volatile ChannelSettings childSettings = ChannelSettings.NONE;
  volatile boolean listenerPerLoop;

  public ServerBootstrap() {}

  /** Sets one group whose loops both accept connections and serve them. */
  @Override
  public ServerBootstrap group(EventLoopGroup group) {
    return group(group, group);
  }

  /**
   * Sets a group that accepts connections, the boss, and another that serves them. Either both run
   * on the selector, or neither does: a bind throws if they differ.
   */
  public ServerBootstrap group(EventLoopGroup boss, EventLoopGroup workers) {
    requireNonNull(workers, "childGroup");
    super.group(boss);
    childGroup = workers;
    return this;
  }

  /**
   * Makes every loop of the group listen on the port, by {@code SO_REUSEPORT}, and serve the
   * connections that it accepts. The kernel spreads them by a hash of their addresses. It needs one
   * group, not a boss and workers. Default: false.
   *
   * <p>A bind still gives one channel. It is the parent of every connection, its options and
   * auto-read hold for all the sockets, and closing it closes them all. If its pipeline has a
   * handler that overrides {@code channelRead} or {@code channelReadComplete}, each connection
   * visits the channel's loop for that handler, and then returns to the loop that accepted it.
   *
   * <p>Where the system does not spread connections, one socket accepts and the loops take turns,
   * as without this setting. That is so outside Linux, for Unix sockets and local channels, and in
   * the simulator.
   */
  public ServerBootstrap listenerPerLoop(boolean on) {
    listenerPerLoop = on;
    return this;
  }

  /**
   * Sets an option on each accepted channel, before it is registered. A null value removes the
   * option. If the channel has no such option, a warning is logged.
   */
  public synchronized <T> ServerBootstrap childOption(ChannelOption<T> option, @Nullable T value) {
    childSettings = childSettings.with(option, value);
    return this;
  }

  /**
   * Sets an attribute on each accepted channel, before it is registered. All of them share the
   * value. A null value removes the attribute.
   */
  public synchronized <T> ServerBootstrap childAttr(AttributeKey<T> key, @Nullable T value) {
    childSettings = childSettings.with(key, value);
    return this;
  }

  /**
   * Sets the handler of each accepted channel, which is required. The same instance is added to all
   * of them, so it is usually a {@link ChannelInitializer}, and otherwise must be {@link
   * ChannelHandler.Sharable}.
   */
  public ServerBootstrap childHandler(ChannelHandler handler) {
    childHandler = requireNonNull(handler, "childHandler");
    return this;
  }

  /** Sets up each accepted channel with a lambda, which runs on its loop when it is registered. */
  public ServerBootstrap childHandler(ChannelInitializer.Setup<Channel> setup) {
    return childHandler(ChannelInitializer.of(setup));
  }

  @Override
  ServerChannel newDefaultChannel(boolean unix) {
    return unix ? new NioServerDomainSocketChannel() : new NioServerSocketChannel();
  }

  @Override
  void prepare(Channel listener) {
    super.prepare(listener);
    var acceptor =
        new Acceptor(
            required(childGroup, "group"), required(childHandler, "childHandler"), childSettings);
    listener.attr(Acceptance.ACCEPTOR).set(acceptor);
    if (listenerPerLoop) listener.attr(ListenerPerLoop.GROUP).set(childGroup);
  }

  private record Acceptor(EventLoopGroup workers, ChannelHandler handler, ChannelSettings settings)
      implements Consumer<Channel>, ChannelFutureListener {
    @Override
    public void accept(Channel child) {
      try {
        settings.applyTo(child);
        child.pipeline().addLast(handler);
        ChannelFuture registration = ListenerPerLoop.loopFor(child, workers).register(child);
        if (!registration.isSuccess()) registration.addListener(this);
      } catch (Throwable failure) {
        drop(child, failure);
      }
    }

    @Override
    public void operationComplete(ChannelFuture registration) {
      Throwable failure = registration.cause();
      if (failure != null) drop(registration.channel(), failure);
    }

    private void drop(Channel child, Throwable failure) {
      child.close();
      if (!workers.isShuttingDown())
        LOG.warn("Closed the accepted " + child + ", which could not be set up", failure);
    }
  }

  @Override
  public ServerBootstrap validate() {
    super.validate();
    required(childHandler, "childHandler");
    if (listenerPerLoop && group != childGroup)
      throw new IllegalStateException(
          "With listenerPerLoop the loops that serve also accept, so there is no boss. Call group(workers).");
    Iterator<EventExecutor> bosses = required(group, "group").iterator();
    Iterator<EventExecutor> workers = required(childGroup, "group").iterator();
    // A framework's own group may gain its loops later. A mismatch then fails each registration.
    if (bosses.hasNext()
        && workers.hasNext()
        && usesSelector(bosses.next()) != usesSelector(workers.next()))
      throw Driver.foreignSocket();
    return this;
  }

  private static boolean usesSelector(EventExecutor loop) {
    return loop instanceof NioEventLoop;
  }

  @Override
  public ServerBootstrap clone() {
    return super.clone();
  }

  @Override
  public final ServerBootstrapConfig config() {
    return new ServerBootstrapConfig(this);
  }
}
