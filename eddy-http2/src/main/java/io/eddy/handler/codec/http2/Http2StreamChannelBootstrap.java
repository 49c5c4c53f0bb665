package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoop;
import io.eddy.util.AttributeKey;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Log;
import java.nio.channels.ClosedChannelException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Opens streams on a connection that has an {@link Http2MultiplexHandler}. Any thread may call it.
 * The peer hears of a stream only when its first headers are written.
 *
 * {@snippet :
 * Channel stream = new Http2StreamChannelBootstrap(channel).handler(handler).open().sync().getNow();
 * var request = new DefaultHttp2Headers().method("GET").scheme("http").authority("localhost");
 * stream.writeAndFlush(new DefaultHttp2HeadersFrame(request.path("/"), true));
 * }
 */
public final class Http2StreamChannelBootstrap {
  private static final Log LOG = new Log(Http2StreamChannelBootstrap.class);

  private final Channel parent;
  private final Map<ChannelOption<?>, Object> options =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final Map<AttributeKey<?>, Object> attributes = new ConcurrentHashMap<>();
  private volatile @Nullable ChannelHandler handler;

  public Http2StreamChannelBootstrap(Channel parent) {
    this.parent = requireNonNull(parent, "channel");
  }

  /** Sets an option on each stream's channel. A null value removes it. */
  public <T> Http2StreamChannelBootstrap option(ChannelOption<T> option, @Nullable T value) {
    if (value == null) options.remove(option);
    else options.put(requireNonNull(option, "option"), value);
    return this;
  }

  /** Sets an attribute on each stream's channel. A null value removes it. */
  public <T> Http2StreamChannelBootstrap attr(AttributeKey<T> key, @Nullable T value) {
    if (value == null) attributes.remove(key);
    else attributes.put(key, value);
    return this;
  }

  /** Sets the handler that is added to each stream's pipeline. */
  public Http2StreamChannelBootstrap handler(ChannelHandler next) {
    handler = requireNonNull(next, "handler");
    return this;
  }

  /**
   * Makes a channel for a new stream. The future fails with a {@link ClosedChannelException} if the
   * connection is not active.
   */
  public Future<Http2StreamChannel> open() {
    return open(parent.eventLoop().newPromise());
  }

  /** Like {@link #open()}, and completes the given promise. */
  public Future<Http2StreamChannel> open(Promise<Http2StreamChannel> promise) {
    EventLoop loop = parent.eventLoop();
    if (loop.inEventLoop()) openOnLoop(promise);
    else if (!Essential.offer(loop, () -> openOnLoop(promise))) promise.tryFailure(closed());
    return promise;
  }

  private ClosedChannelException closed() {
    return new ClosedException(parent, "is closed, or not yet connected");
  }

  private void openOnLoop(Promise<Http2StreamChannel> promise) {
    Http2MultiplexHandler multiplexer = parent.pipeline().get(Http2MultiplexHandler.class);
    if (!parent.isActive()) promise.tryFailure(closed());
    else if (multiplexer == null)
      promise.tryFailure(new IllegalStateException(parent + " has no Http2MultiplexHandler"));
    else if (promise.setUncancellable()) register(multiplexer, promise);
  }

  @SuppressWarnings("unchecked") // Each value was given with its key.
  private void register(Http2MultiplexHandler multiplexer, Promise<Http2StreamChannel> promise) {
    StreamChannel channel = null;
    try {
      channel = multiplexer.newOutboundStream();
      ChannelHandler own = handler;
      if (own != null) channel.pipeline().addLast(own);
      for (var option : List.copyOf(options.entrySet())) {
        if (!channel.config().setOption((ChannelOption<Object>) option.getKey(), option.getValue()))
          LOG.warn("A stream has no option " + option.getKey(), null);
      }
      for (var attribute : attributes.entrySet())
        channel.attr((AttributeKey<Object>) attribute.getKey()).set(attribute.getValue());
    } catch (RuntimeException failure) {
      if (channel != null) channel.close();
      promise.tryFailure(failure);
      return;
    }
    // Registering ends at once, with the channel active, so listeners can write to it.
    Throwable failure = parent.eventLoop().register(channel).cause();
    if (failure == null) promise.trySuccess(channel);
    else promise.tryFailure(failure);
  }
}
