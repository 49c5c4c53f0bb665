package io.eddy.channel.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.RecvByteBufAllocator;
import io.eddy.channel.WriteBufferWaterMark;
import java.net.NetworkInterface;
import org.jspecify.annotations.Nullable;

/** The options of a UDP socket. Any thread may call it. */
public interface DatagramChannelConfig extends ChannelConfig {
  default @Nullable NetworkInterface getNetworkInterface() {
    return getOption(ChannelOption.IP_MULTICAST_IF);
  }

  /** Sets {@link ChannelOption#IP_MULTICAST_IF}. */
  default DatagramChannelConfig setNetworkInterface(NetworkInterface value) {
    setOption(ChannelOption.IP_MULTICAST_IF, value);
    return this;
  }

  default boolean isBroadcast() {
    return requireNonNull(getOption(ChannelOption.SO_BROADCAST));
  }

  /** Sets {@link ChannelOption#SO_BROADCAST}. */
  default DatagramChannelConfig setBroadcast(boolean value) {
    setOption(ChannelOption.SO_BROADCAST, value);
    return this;
  }

  default boolean isLoopbackModeDisabled() {
    return requireNonNull(getOption(ChannelOption.IP_MULTICAST_LOOP_DISABLED));
  }

  /** Sets {@link ChannelOption#IP_MULTICAST_LOOP_DISABLED}. */
  default DatagramChannelConfig setLoopbackModeDisabled(boolean value) {
    setOption(ChannelOption.IP_MULTICAST_LOOP_DISABLED, value);
    return this;
  }

  default int getTimeToLive() {
    return requireNonNull(getOption(ChannelOption.IP_MULTICAST_TTL));
  }

  /** Sets {@link ChannelOption#IP_MULTICAST_TTL}. */
  default DatagramChannelConfig setTimeToLive(int value) {
    setOption(ChannelOption.IP_MULTICAST_TTL, value);
    return this;
  }

  default boolean isReuseAddress() {
    return requireNonNull(getOption(ChannelOption.SO_REUSEADDR));
  }

  /** Sets {@link ChannelOption#SO_REUSEADDR}. */
  default DatagramChannelConfig setReuseAddress(boolean value) {
    setOption(ChannelOption.SO_REUSEADDR, value);
    return this;
  }

  default int getSendBufferSize() {
    return requireNonNull(getOption(ChannelOption.SO_SNDBUF));
  }

  /** Sets {@link ChannelOption#SO_SNDBUF}. */
  default DatagramChannelConfig setSendBufferSize(int value) {
    setOption(ChannelOption.SO_SNDBUF, value);
    return this;
  }

  default int getReceiveBufferSize() {
    return requireNonNull(getOption(ChannelOption.SO_RCVBUF));
  }

  /** Sets {@link ChannelOption#SO_RCVBUF}. */
  default DatagramChannelConfig setReceiveBufferSize(int value) {
    setOption(ChannelOption.SO_RCVBUF, value);
    return this;
  }

  default int getTrafficClass() {
    return requireNonNull(getOption(ChannelOption.IP_TOS));
  }

  /** Sets {@link ChannelOption#IP_TOS}. */
  default DatagramChannelConfig setTrafficClass(int value) {
    setOption(ChannelOption.IP_TOS, value);
    return this;
  }

  // The rest only narrow the return type, for chained calls.

  @Override
  default DatagramChannelConfig setAutoRead(boolean value) {
    setOption(ChannelOption.AUTO_READ, value);
    return this;
  }

  @Override
  default DatagramChannelConfig setAutoClose(boolean value) {
    setOption(ChannelOption.AUTO_CLOSE, value);
    return this;
  }

  @Override
  default DatagramChannelConfig setAllocator(ByteBufAllocator value) {
    setOption(ChannelOption.ALLOCATOR, value);
    return this;
  }

  @Override
  default DatagramChannelConfig setRecvByteBufAllocator(RecvByteBufAllocator value) {
    setOption(ChannelOption.RCVBUF_ALLOCATOR, value);
    return this;
  }

  @Override
  default DatagramChannelConfig setWriteBufferWaterMark(WriteBufferWaterMark value) {
    setOption(ChannelOption.WRITE_BUFFER_WATER_MARK, value);
    return this;
  }
}
