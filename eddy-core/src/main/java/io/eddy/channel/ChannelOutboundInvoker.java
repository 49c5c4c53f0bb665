package io.eddy.channel;

import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Passes an operation to the next outbound handler, towards the socket. Any thread may call it, and
 * a write takes over its message.
 */
public interface ChannelOutboundInvoker {
  default ChannelFuture bind(SocketAddress localAddress) {
    return bind(localAddress, newPromise());
  }

  ChannelFuture bind(SocketAddress localAddress, ChannelPromise promise);

  default ChannelFuture connect(SocketAddress remoteAddress) {
    return connect(remoteAddress, newPromise());
  }

  default ChannelFuture connect(SocketAddress remoteAddress, @Nullable SocketAddress localAddress) {
    return connect(remoteAddress, localAddress, newPromise());
  }

  default ChannelFuture connect(SocketAddress remoteAddress, ChannelPromise promise) {
    return connect(remoteAddress, null, promise);
  }

  ChannelFuture connect(
      SocketAddress remoteAddress, @Nullable SocketAddress localAddress, ChannelPromise promise);

  /** For a stream, the same as {@link #close()}. */
  default ChannelFuture disconnect() {
    return disconnect(newPromise());
  }

  ChannelFuture disconnect(ChannelPromise promise);

  /**
   * Sends everything that was written, flushed or not, and then closes. If the peer stops reading,
   * the future completes and the bytes go on in the background, which the group's termination waits
   * for.
   */
  default ChannelFuture close() {
    return close(newPromise());
  }

  ChannelFuture close(ChannelPromise promise);

  /**
   * Takes the channel off its loop, so that it can be registered with another. Other threads must
   * not write to it until that is done.
   */
  default ChannelFuture deregister() {
    return deregister(newPromise());
  }

  ChannelFuture deregister(ChannelPromise promise);

  /** Asks for one more message, while {@link ChannelOption#AUTO_READ} is off. */
  ChannelOutboundInvoker read();

  /**
   * Queues a message, and takes over the caller's count of it. The future succeeds once the kernel
   * has taken all of it. If it fails and nobody looks, that is logged.
   */
  default ChannelFuture write(Object message) {
    return write(message, newPromise());
  }

  ChannelFuture write(Object message, ChannelPromise promise);

  ChannelOutboundInvoker flush();

  default ChannelFuture writeAndFlush(Object message) {
    return writeAndFlush(message, newPromise());
  }

  ChannelFuture writeAndFlush(Object message, ChannelPromise promise);

  ChannelPromise newPromise();

  /** A promise for a write, whose listeners hear how many of its bytes the kernel has taken. */
  default ChannelProgressivePromise newProgressivePromise() {
    return new DefaultChannelProgressivePromise(newPromise().channel());
  }

  default ChannelFuture newSucceededFuture() {
    return newPromise().setSuccess();
  }

  default ChannelFuture newFailedFuture(Throwable cause) {
    return newPromise().setFailure(cause);
  }

  /** A reusable promise for writes, whose failure goes to {@code exceptionCaught}. */
  ChannelPromise voidPromise();
}
