package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A channel's options, which any thread may read and set. See {@link ChannelOption}. */
public interface ChannelConfig {
  /** The option's value, or null if this kind of channel has no such option. */
  <T> @Nullable T getOption(ChannelOption<T> option);

  /**
   * Sets an option. Returns false if this kind of channel has no such option.
   *
   * @throws IllegalArgumentException if the value is out of the option's range
   */
  <T> boolean setOption(ChannelOption<T> option, T value);

  /** A copy of the channel's options and their values. */
  Map<ChannelOption<?>, Object> getOptions();

  /** Sets each option. Returns false if the channel lacks any of them; the others are still set. */
  @SuppressWarnings("unchecked")
  default boolean setOptions(Map<ChannelOption<?>, ?> options) {
    boolean all = true;
    for (var entry : options.entrySet()) {
      all &= setOption((ChannelOption<Object>) entry.getKey(), entry.getValue());
    }
    return all;
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  default <T extends RecvByteBufAllocator> T getRecvByteBufAllocator() {
    RecvByteBufAllocator sizes = requireNonNull(getOption(ChannelOption.RCVBUF_ALLOCATOR));
    return (T) (sizes == AdaptiveRecvByteBufAllocator.DEFAULT ? new DefaultSizing(this) : sizes);
  }

  /** Sets {@link ChannelOption#RCVBUF_ALLOCATOR}. */
  default ChannelConfig setRecvByteBufAllocator(RecvByteBufAllocator value) {
    setOption(ChannelOption.RCVBUF_ALLOCATOR, value);
    return this;
  }

  default int getConnectTimeoutMillis() {
    return requireNonNull(getOption(ChannelOption.CONNECT_TIMEOUT_MILLIS));
  }

  /** Sets {@link ChannelOption#CONNECT_TIMEOUT_MILLIS}. */
  default ChannelConfig setConnectTimeoutMillis(int value) {
    setOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, value);
    return this;
  }

  default int getMaxMessagesPerRead() {
    return requireNonNull(getOption(ChannelOption.MAX_MESSAGES_PER_READ));
  }

  /** Sets {@link ChannelOption#MAX_MESSAGES_PER_READ}. */
  default ChannelConfig setMaxMessagesPerRead(int value) {
    setOption(ChannelOption.MAX_MESSAGES_PER_READ, value);
    return this;
  }

  default ByteBufAllocator getAllocator() {
    return requireNonNull(getOption(ChannelOption.ALLOCATOR));
  }

  /** Sets {@link ChannelOption#ALLOCATOR}. */
  default ChannelConfig setAllocator(ByteBufAllocator value) {
    setOption(ChannelOption.ALLOCATOR, value);
    return this;
  }

  default boolean isAutoRead() {
    return requireNonNull(getOption(ChannelOption.AUTO_READ));
  }

  /** Sets {@link ChannelOption#AUTO_READ}. */
  default ChannelConfig setAutoRead(boolean value) {
    setOption(ChannelOption.AUTO_READ, value);
    return this;
  }

  default boolean isAutoClose() {
    return requireNonNull(getOption(ChannelOption.AUTO_CLOSE));
  }

  /** Sets {@link ChannelOption#AUTO_CLOSE}. */
  default ChannelConfig setAutoClose(boolean value) {
    setOption(ChannelOption.AUTO_CLOSE, value);
    return this;
  }

  default WriteBufferWaterMark getWriteBufferWaterMark() {
    return requireNonNull(getOption(ChannelOption.WRITE_BUFFER_WATER_MARK));
  }

  /** Sets {@link ChannelOption#WRITE_BUFFER_WATER_MARK}. */
  default ChannelConfig setWriteBufferWaterMark(WriteBufferWaterMark value) {
    setOption(ChannelOption.WRITE_BUFFER_WATER_MARK, value);
    return this;
  }

  default int getWriteBufferHighWaterMark() {
    return requireNonNull(getOption(ChannelOption.WRITE_BUFFER_HIGH_WATER_MARK));
  }

  /** Sets {@link ChannelOption#WRITE_BUFFER_HIGH_WATER_MARK}. */
  default ChannelConfig setWriteBufferHighWaterMark(int value) {
    setOption(ChannelOption.WRITE_BUFFER_HIGH_WATER_MARK, value);
    return this;
  }

  default int getWriteBufferLowWaterMark() {
    return requireNonNull(getOption(ChannelOption.WRITE_BUFFER_LOW_WATER_MARK));
  }

  /** Sets {@link ChannelOption#WRITE_BUFFER_LOW_WATER_MARK}. */
  default ChannelConfig setWriteBufferLowWaterMark(int value) {
    setOption(ChannelOption.WRITE_BUFFER_LOW_WATER_MARK, value);
    return this;
  }
}
