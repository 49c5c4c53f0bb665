package io.eddy.channel;

import io.eddy.buffer.ByteBuf;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/**
 * Starts operations, which pass through the outbound handlers towards the socket. From a channel or
 * a pipeline they start at the last handler, and from a context at the one before it.
 *
 * <p>Any thread may call it. On the channel's loop an operation starts at once; from another thread
 * it is queued, in order. Its outcome, failure included, is reported through the future.
 *
 * <p>Each operation has a form that completes a promise of yours, and returns it. The promise must
 * be this channel's and still pending, or {@link IllegalArgumentException} is thrown; if it has
 * been cancelled, the operation is skipped. An operation other than {@code close} on a channel that
 * has never been registered throws {@link IllegalStateException}.
 */
public interface ChannelOutboundInvoker {
  /**
   * Gives the channel its local address, which makes a listener start to listen. The future fails
   * if the address cannot be had.
   */
  default ChannelFuture bind(SocketAddress localAddress) {
    return bind(localAddress, newPromise());
  }

  /** Like {@link #bind(SocketAddress)}, and completes the given promise. */
  ChannelFuture bind(SocketAddress localAddress, ChannelPromise promise);

  /**
   * Connects to a peer. The future fails if the peer refuses, or with {@link
   * ConnectTimeoutException} after {@link ChannelOption#CONNECT_TIMEOUT_MILLIS}. To connect by host
   * name, use a {@code Bootstrap}.
   */
  default ChannelFuture connect(SocketAddress remoteAddress) {
    return connect(remoteAddress, newPromise());
  }

  /** Like {@link #connect(SocketAddress)}, from the given local address. */
  default ChannelFuture connect(SocketAddress remoteAddress, @Nullable SocketAddress localAddress) {
    return connect(remoteAddress, localAddress, newPromise());
  }

  /** Like {@link #connect(SocketAddress)}, and completes the given promise. */
  default ChannelFuture connect(SocketAddress remoteAddress, ChannelPromise promise) {
    return connect(remoteAddress, null, promise);
  }

  /**
   * Connects from a local address, or from any if that is null, and completes the given promise.
   */
  ChannelFuture connect(
      SocketAddress remoteAddress, @Nullable SocketAddress localAddress, ChannelPromise promise);

  /**
   * Makes a UDP channel forget its peer, and leaves it open. On a stream it is {@link #close()}.
   */
  default ChannelFuture disconnect() {
    return disconnect(newPromise());
  }

  /** Like {@link #disconnect()}, and completes the given promise. */
  ChannelFuture disconnect(ChannelPromise promise);

  /**
   * Sends everything that was written, flushed or not, and then closes. Later writes fail, and
   * further input is discarded. Closing again does no harm.
   *
   * <p>If the peer stops reading, the future completes anyway and the bytes go on in the
   * background, which the group's termination waits for. {@link ChannelOption#CLOSE_TIMEOUT_MILLIS}
   * and {@link ChannelOption#SO_LINGER} change that.
   */
  default ChannelFuture close() {
    return close(newPromise());
  }

  /** Like {@link #close()}, and completes the given promise. */
  ChannelFuture close(ChannelPromise promise);

  /**
   * Takes the channel off its loop, so that it can be registered with another. Other threads must
   * not write to it until that is done.
   */
  default ChannelFuture deregister() {
    return deregister(newPromise());
  }

  /** Like {@link #deregister()}, and completes the given promise. */
  ChannelFuture deregister(ChannelPromise promise);

  /**
   * Asks for one more message while {@link ChannelOption#AUTO_READ} is off. It returns at once, and
   * the message comes to {@code channelRead} when there is one.
   */
  ChannelOutboundInvoker read();

  /**
   * Queues a message, to be sent at the next {@link #flush}. The write takes the message over, and
   * releases it whether it is sent or not, so retain it first if you still need it. By the time it
   * has passed the encoders it must be of a type that the channel sends, such as a {@link ByteBuf}.
   *
   * <p>The future succeeds once the kernel has taken all of it, which does not mean that the peer
   * has. It fails if an encoder throws, or with a {@link ClosedChannelException} if the channel has
   * closed. A failure that nobody looks at is logged, unless the peer has only disconnected.
   *
   * <p>An event loop never waits here. Any other thread may, if it writes faster than the channel
   * sends and memory is short or very many of its messages are waiting for an encoder.
   */
  default ChannelFuture write(Object message) {
    return write(message, newPromise());
  }

  /** Like {@link #write(Object)}, and completes the given promise. It takes the message over. */
  ChannelFuture write(Object message, ChannelPromise promise);

  /**
   * Starts to send everything that has been written, and does not wait for that. Flushes made
   * during one batch of reads or tasks are joined, so it is cheap to flush every message.
   */
  ChannelOutboundInvoker flush();

  /**
   * Writes a message and starts to send it, with everything written before. The write takes the
   * message over, and releases it whether it is sent or not. The future succeeds once the kernel
   * has taken all of it, and fails if it cannot be encoded or the channel closes first. See {@link
   * #write(Object)} and {@link #flush}.
   */
  default ChannelFuture writeAndFlush(Object message) {
    return writeAndFlush(message, newPromise());
  }

  /**
   * Like {@link #writeAndFlush(Object)}, and completes the given promise. It takes the message
   * over.
   */
  ChannelFuture writeAndFlush(Object message, ChannelPromise promise);

  /** Returns a pending promise for one operation on this channel. */
  ChannelPromise newPromise();

  /** A promise for a write, whose listeners hear how many of its bytes the kernel has taken. */
  default ChannelProgressivePromise newProgressivePromise() {
    return new DefaultChannelProgressivePromise(newPromise().channel());
  }

  /** Returns a future of this channel that has succeeded already. */
  default ChannelFuture newSucceededFuture() {
    return newPromise().setSuccess();
  }

  /** Returns a future of this channel that has failed already. */
  default ChannelFuture newFailedFuture(Throwable cause) {
    return newPromise().setFailure(cause);
  }

  /**
   * A reusable promise for writes whose outcome you will not look at. It never completes, and a
   * failure goes to {@code exceptionCaught}. Listening to it or waiting for it throws {@link
   * IllegalStateException}.
   */
  ChannelPromise voidPromise();
}
