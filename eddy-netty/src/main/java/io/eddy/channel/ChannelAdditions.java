package io.eddy.channel;

import io.eddy.bridge.build.AddsTo;
import io.eddy.internal.pipeline.ChannelUnsafe;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** Operations that bypass the pipeline. */
@AddsTo(Channel.class)
public interface ChannelAdditions extends Channel {
  /**
   * A channel's operations as they are behind its first handler. Any thread may call them, and a
   * write takes over its message.
   */
  interface Unsafe {
    @Nullable SocketAddress localAddress();

    @Nullable SocketAddress remoteAddress();

    void register(EventLoop loop, ChannelPromise promise);

    void bind(SocketAddress local, ChannelPromise promise);

    void connect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise);

    void disconnect(ChannelPromise promise);

    void close(ChannelPromise promise);

    /** Closes a channel, even one that has no loop. */
    void closeForcibly();

    void deregister(ChannelPromise promise);

    void beginRead();

    void write(Object message, ChannelPromise promise);

    void flush();

    ChannelPromise voidPromise();
  }

  default Unsafe unsafe() {
    return new ChannelUnsafe(this);
  }
}
