package io.eddy.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.AdaptiveRecvByteBufAllocator;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.MaxMessagesRecvByteBufAllocator;
import io.eddy.channel.WriteBufferWaterMark;
import io.eddy.channel.unix.UnixChannelOption;
import io.eddy.util.internal.Checks;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of the options that Eddy itself implements. Immutable, so that channels share them.
 */
public final class Settings {
  /** Above any real byte count, and far from overflowing. */
  public static final long NO_LIMIT = Long.MAX_VALUE / 4;

  public static final Settings DEFAULT =
      new Settings(
          Map.ofEntries(
              Map.entry(ChannelOption.ALLOCATOR, ByteBufAllocator.DEFAULT),
              Map.entry(ChannelOption.RCVBUF_ALLOCATOR, AdaptiveRecvByteBufAllocator.DEFAULT),
              Map.entry(ChannelOption.CONNECT_TIMEOUT_MILLIS, 30_000),
              Map.entry(ChannelOption.MAX_MESSAGES_PER_READ, 16),
              Map.entry(ChannelOption.WRITE_BUFFER_WATER_MARK, WriteBufferWaterMark.DEFAULT),
              Map.entry(ChannelOption.ALLOW_HALF_CLOSURE, false),
              Map.entry(ChannelOption.AUTO_CLOSE, true),
              Map.entry(ChannelOption.READ_PAUSE_BYTES, Integer.MAX_VALUE),
              Map.entry(ChannelOption.READ_AHEAD_BYTES, 32 << 20),
              Map.entry(ChannelOption.HANDLER_BACKLOG_BYTES, Integer.MAX_VALUE),
              Map.entry(ChannelOption.STALL_MILLIS, 500),
              Map.entry(ChannelOption.WRITER_WAIT_MILLIS, Integer.MAX_VALUE),
              Map.entry(ChannelOption.PAUSE_TIMEOUT_MILLIS, 60_000),
              Map.entry(ChannelOption.CLOSE_TIMEOUT_MILLIS, -1),
              Map.entry(ChannelOption.CLOSE_DRAIN_MILLIS, 30_000),
              Map.entry(ChannelOption.FLUSH_JOIN_BYTES, 64 << 10),
              Map.entry(ChannelOption.TCP_FASTOPEN_CONNECT, false),
              Map.entry(ChannelOption.DATAGRAM_CHANNEL_ACTIVE_ON_REGISTRATION, false),
              Map.entry(UnixChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, 0),
              Map.entry(ChannelOption.SO_LINGER, -1),
              Map.entry(ChannelOption.SO_BACKLOG, 4096)));

  final Map<ChannelOption<?>, Object> values;

  // Copies of the values that are read for every message.
  public final ByteBufAllocator allocator;
  public final WriteBufferWaterMark waterMark;
  public final boolean takesDriverBuffers;
  private final int maxMessagesPerRead;
  private final @Nullable MaxMessagesRecvByteBufAllocator readLimit;
  public final long readPauseBytes;
  public final long handlerBacklogBytes;
  public final int flushJoinBytes;
  public final boolean closesAbortively;

  /** The last change made to these. A bootstrap makes the same one for every child. */
  private volatile WeakReference<@Nullable Change> lastChange = new WeakReference<>(null);

  /** Keeps that change alive for as long as its result is in use. */
  @SuppressWarnings("unused")
  private @Nullable Change origin;

  private record Change(ChannelOption<?> option, Object value, Settings result) {}

  private Settings(Map<ChannelOption<?>, Object> values) {
    this.values = values;
    allocator = (ByteBufAllocator) requireNonNull(values.get(ChannelOption.ALLOCATOR));
    waterMark =
        (WriteBufferWaterMark) requireNonNull(values.get(ChannelOption.WRITE_BUFFER_WATER_MARK));
    takesDriverBuffers =
        allocator == ByteBufAllocator.DEFAULT
            && values.get(ChannelOption.RCVBUF_ALLOCATOR) == AdaptiveRecvByteBufAllocator.DEFAULT;
    maxMessagesPerRead = (int) requireNonNull(values.get(ChannelOption.MAX_MESSAGES_PER_READ));
    readLimit =
        values.get(ChannelOption.RCVBUF_ALLOCATOR) instanceof MaxMessagesRecvByteBufAllocator own
            ? own
            : null;
    closesAbortively = get(ChannelOption.SO_LINGER) == 0;
    readPauseBytes = limit(get(ChannelOption.READ_PAUSE_BYTES));
    handlerBacklogBytes = limit(get(ChannelOption.HANDLER_BACKLOG_BYTES));
    flushJoinBytes = (int) requireNonNull(values.get(ChannelOption.FLUSH_JOIN_BYTES));
  }

  /** An allocator's own limit comes first, and may change at any time. */
  public int maxMessagesPerRead() {
    int allocators = readLimit == null ? 0 : readLimit.maxMessagesPerRead();
    return allocators > 0 ? allocators : maxMessagesPerRead;
  }

  private static long limit(int bytes) {
    return bytes == Integer.MAX_VALUE ? NO_LIMIT : bytes;
  }

  /** How long a close is to wait without progress, or -1 if the program has not said. */
  public long closeTimeoutNanos() {
    int linger = get(ChannelOption.SO_LINGER);
    if (linger >= 0) return SECONDS.toNanos(linger);
    return get(ChannelOption.CLOSE_TIMEOUT_MILLIS) < 0
        ? -1
        : nanos(ChannelOption.CLOSE_TIMEOUT_MILLIS);
  }

  @SuppressWarnings("unchecked")
  public <T> T get(ChannelOption<T> option) {
    return (T) requireNonNull(values.get(option));
  }

  public long nanos(ChannelOption<Integer> millis) {
    return MILLISECONDS.toNanos(get(millis));
  }

  Settings with(ChannelOption<?> option, Object value) {
    if (value.equals(values.get(option))) return this;
    Change known = lastChange.get();
    if (known != null && known.option == option && known.value.equals(value)) return known.result;
    if (value instanceof Integer number && option != ChannelOption.SO_LINGER) {
      if (option == ChannelOption.MAX_MESSAGES_PER_READ) Checks.positive(number, option.name());
      else if (number != -1 || option != ChannelOption.CLOSE_TIMEOUT_MILLIS)
        Checks.notNegative(number, option.name());
    }
    Map<ChannelOption<?>, Object> changed = new HashMap<>(values);
    changed.put(option, value);
    var result = new Settings(changed);
    result.origin = new Change(option, value, result);
    lastChange = new WeakReference<>(result.origin);
    return result;
  }
}
