package io.eddy.channel.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.RecvByteBufAllocator;
import io.eddy.channel.WriteBufferWaterMark;

/** The options of a TCP connection. Any thread may call it. */
public interface SocketChannelConfig extends DuplexChannelConfig {

  default boolean isTcpNoDelay() {
    return requireNonNull(getOption(ChannelOption.TCP_NODELAY));
  }

  /** Sets {@link ChannelOption#TCP_NODELAY}. */
  default SocketChannelConfig setTcpNoDelay(boolean value) {
    setOption(ChannelOption.TCP_NODELAY, value);
    return this;
  }

  default boolean isKeepAlive() {
    return requireNonNull(getOption(ChannelOption.SO_KEEPALIVE));
  }

  /** Sets {@link ChannelOption#SO_KEEPALIVE}. */
  default SocketChannelConfig setKeepAlive(boolean value) {
    setOption(ChannelOption.SO_KEEPALIVE, value);
    return this;
  }

  default boolean isReuseAddress() {
    return requireNonNull(getOption(ChannelOption.SO_REUSEADDR));
  }

  /** Sets {@link ChannelOption#SO_REUSEADDR}. */
  default SocketChannelConfig setReuseAddress(boolean value) {
    setOption(ChannelOption.SO_REUSEADDR, value);
    return this;
  }

  default int getSoLinger() {
    return requireNonNull(getOption(ChannelOption.SO_LINGER));
  }

  /** Sets {@link ChannelOption#SO_LINGER}. */
  default SocketChannelConfig setSoLinger(int value) {
    setOption(ChannelOption.SO_LINGER, value);
    return this;
  }

  default int getSendBufferSize() {
    return requireNonNull(getOption(ChannelOption.SO_SNDBUF));
  }

  /** Sets {@link ChannelOption#SO_SNDBUF}. */
  default SocketChannelConfig setSendBufferSize(int value) {
    setOption(ChannelOption.SO_SNDBUF, value);
    return this;
  }

  default int getReceiveBufferSize() {
    return requireNonNull(getOption(ChannelOption.SO_RCVBUF));
  }

  /** Sets {@link ChannelOption#SO_RCVBUF}. */
  default SocketChannelConfig setReceiveBufferSize(int value) {
    setOption(ChannelOption.SO_RCVBUF, value);
    return this;
  }

  default int getTrafficClass() {
    return requireNonNull(getOption(ChannelOption.IP_TOS));
  }

  /** Sets {@link ChannelOption#IP_TOS}. */
  default SocketChannelConfig setTrafficClass(int value) {
    setOption(ChannelOption.IP_TOS, value);
    return this;
  }

  // The rest only narrow the return type, for chained calls.

  @Override
  default SocketChannelConfig setAllowHalfClosure(boolean value) {
    setOption(ChannelOption.ALLOW_HALF_CLOSURE, value);
    return this;
  }

  @Override
  default SocketChannelConfig setAutoRead(boolean value) {
    setOption(ChannelOption.AUTO_READ, value);
    return this;
  }

  @Override
  default SocketChannelConfig setAutoClose(boolean value) {
    setOption(ChannelOption.AUTO_CLOSE, value);
    return this;
  }

  @Override
  default SocketChannelConfig setAllocator(ByteBufAllocator value) {
    setOption(ChannelOption.ALLOCATOR, value);
    return this;
  }

  @Override
  default SocketChannelConfig setRecvByteBufAllocator(RecvByteBufAllocator value) {
    setOption(ChannelOption.RCVBUF_ALLOCATOR, value);
    return this;
  }

  @Override
  default SocketChannelConfig setConnectTimeoutMillis(int value) {
    setOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, value);
    return this;
  }

  @Override
  default SocketChannelConfig setWriteBufferWaterMark(WriteBufferWaterMark value) {
    setOption(ChannelOption.WRITE_BUFFER_WATER_MARK, value);
    return this;
  }
}
