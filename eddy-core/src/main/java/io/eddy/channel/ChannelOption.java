package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.AbstractConstant;
import io.eddy.util.internal.Simulator;
import java.net.NetworkInterface;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The name and type of a channel's setting. Set one with a bootstrap's {@code option} or {@code
 * childOption}, or later with {@link Channel#setOption}. Socket options default to the system's
 * choice unless they say otherwise. Immutable.
 */
public class ChannelOption<T> extends AbstractConstant<ChannelOption<T>> {
  private static final Map<String, ChannelOption<?>> OPTIONS = new ConcurrentHashMap<>();

  /**
   * Makes the channel's buffers. Default: {@link ByteBufAllocator#DEFAULT}. With any other,
   * received bytes are copied once more.
   */
  public static final ChannelOption<ByteBufAllocator> ALLOCATOR = valueOf("ALLOCATOR");

  /**
   * Chooses the size of the buffers that input is delivered in. By default each is fitted to what
   * arrived, up to 64 KiB. Setting this costs a copy.
   */
  public static final ChannelOption<RecvByteBufAllocator> RCVBUF_ALLOCATOR =
      valueOf("RCVBUF_ALLOCATOR");

  /** Another name for {@link #RCVBUF_ALLOCATOR}. */
  public static final ChannelOption<RecvByteBufAllocator> RECVBUF_ALLOCATOR = RCVBUF_ALLOCATOR;

  /**
   * How long a connect may take before it fails with {@link ConnectTimeoutException}. Default:
   * 30,000. Zero means no limit.
   */
  public static final ChannelOption<Integer> CONNECT_TIMEOUT_MILLIS =
      valueOf("CONNECT_TIMEOUT_MILLIS");

  /** How many messages a channel gets before others have their turn. Default: 16. */
  public static final ChannelOption<Integer> MAX_MESSAGES_PER_READ =
      valueOf("MAX_MESSAGES_PER_READ");

  /**
   * How many queued bytes change {@link Channel#isWritable}. Default: {@link
   * WriteBufferWaterMark#DEFAULT}.
   */
  public static final ChannelOption<WriteBufferWaterMark> WRITE_BUFFER_WATER_MARK =
      valueOf("WRITE_BUFFER_WATER_MARK");

  /**
   * The high half of {@link #WRITE_BUFFER_WATER_MARK}. The low mark is lowered to it if necessary.
   */
  public static final ChannelOption<Integer> WRITE_BUFFER_HIGH_WATER_MARK =
      valueOf("WRITE_BUFFER_HIGH_WATER_MARK");

  /**
   * The low half of {@link #WRITE_BUFFER_WATER_MARK}. The high mark is raised to it if necessary.
   */
  public static final ChannelOption<Integer> WRITE_BUFFER_LOW_WATER_MARK =
      valueOf("WRITE_BUFFER_LOW_WATER_MARK");

  /** Whether the peer's end of input is a user event instead of a close. Default: false. */
  public static final ChannelOption<Boolean> ALLOW_HALF_CLOSURE = valueOf("ALLOW_HALF_CLOSURE");

  /**
   * Whether to read, or accept, without being asked. While it is off, each {@link Channel#read}
   * brings one message. Default: true.
   */
  public static final ChannelOption<Boolean> AUTO_READ = valueOf("AUTO_READ");

  /** Whether a failed send closes the channel, or only its output. Default: true. */
  public static final ChannelOption<Boolean> AUTO_CLOSE = valueOf("AUTO_CLOSE");

  /**
   * Set on a channel that reads: it pauses once the writes that it caused hold this many bytes,
   * until they have drained to half. By default only a shortage of memory pauses it.
   */
  public static final ChannelOption<Integer> READ_PAUSE_BYTES = valueOf("READ_PAUSE_BYTES");

  /**
   * Reading pauses once this much input waits for handlers on other executors. By default only a
   * shortage of memory pauses it.
   */
  public static final ChannelOption<Integer> HANDLER_BACKLOG_BYTES =
      valueOf("HANDLER_BACKLOG_BYTES");

  /**
   * How far past {@link #READ_PAUSE_BYTES} a stalled channel's replies may grow, in case its peer
   * writes before it reads. Default: 32 MiB.
   */
  public static final ChannelOption<Integer> READ_AHEAD_BYTES = valueOf("READ_AHEAD_BYTES");

  /** A channel is stalled once its peer has taken nothing for this long. Default: 500. */
  public static final ChannelOption<Integer> STALL_MILLIS = valueOf("STALL_MILLIS");

  /**
   * The longest that one write holds up a thread that is not a loop, when memory is short. By
   * default it waits for as long as the queue moves.
   */
  public static final ChannelOption<Integer> WRITER_WAIT_MILLIS = valueOf("WRITER_WAIT_MILLIS");

  /**
   * A channel that keeps a reader paused this long without progress is evicted. Default: 60,000.
   */
  public static final ChannelOption<Integer> PAUSE_TIMEOUT_MILLIS = valueOf("PAUSE_TIMEOUT_MILLIS");

  /**
   * Makes a close wait for queued writes, and give up on them after this long without progress.
   * With the default, -1, a close completes once the channel is stalled, and the writes go on in
   * the background until they have made no progress for 60 seconds.
   */
  public static final ChannelOption<Integer> CLOSE_TIMEOUT_MILLIS = valueOf("CLOSE_TIMEOUT_MILLIS");

  /**
   * The longest that input is discarded after a close, so that no reset follows. Default: 30,000.
   */
  public static final ChannelOption<Integer> CLOSE_DRAIN_MILLIS = valueOf("CLOSE_DRAIN_MILLIS");

  /** Flushes in one batch are joined until this many bytes gather. Default: 64 KiB. */
  public static final ChannelOption<Integer> FLUSH_JOIN_BYTES = valueOf("FLUSH_JOIN_BYTES");

  /**
   * Zero makes {@code close()} drop queued writes and reset the connection. A positive number of
   * seconds replaces {@link #CLOSE_TIMEOUT_MILLIS}; no thread ever blocks. Default: -1.
   */
  public static final ChannelOption<Integer> SO_LINGER = valueOf("SO_LINGER");

  /**
   * How many connections may wait for a listener to accept them. Default: 4096, or the system's
   * limit if that is lower.
   */
  public static final ChannelOption<Integer> SO_BACKLOG = valueOf("SO_BACKLOG");

  /** Whether small writes are sent at once, without Nagle's algorithm. Default: true. */
  public static final ChannelOption<Boolean> TCP_NODELAY = valueOf("TCP_NODELAY");

  /**
   * On a listener: how many connections may be pending whose SYN brought data (RFC 7413). Not on
   * the selector.
   */
  public static final ChannelOption<Integer> TCP_FASTOPEN = valueOf("TCP_FASTOPEN");

  /**
   * Whether bytes that were written before {@code connect} may go with the SYN, where the network
   * can replay them. The selector makes an ordinary handshake. Default: false.
   */
  public static final ChannelOption<Boolean> TCP_FASTOPEN_CONNECT = valueOf("TCP_FASTOPEN_CONNECT");

  /** Whether the kernel probes a silent connection, to find out if the peer has gone. */
  public static final ChannelOption<Boolean> SO_KEEPALIVE = valueOf("SO_KEEPALIVE");

  /** Lets a listener bind to a port whose earlier connections are still in {@code TIME_WAIT}. */
  public static final ChannelOption<Boolean> SO_REUSEADDR = valueOf("SO_REUSEADDR");

  /** Lets several listeners share a port, and its connections. */
  public static final ChannelOption<Boolean> SO_REUSEPORT = valueOf("SO_REUSEPORT");

  /** The size in bytes to ask for the kernel's send buffer. */
  public static final ChannelOption<Integer> SO_SNDBUF = valueOf("SO_SNDBUF");

  /** The size in bytes to ask for the kernel's receive buffer. */
  public static final ChannelOption<Integer> SO_RCVBUF = valueOf("SO_RCVBUF");

  /** The type-of-service byte, or traffic class, of outgoing packets. */
  public static final ChannelOption<Integer> IP_TOS = valueOf("IP_TOS");

  /** Lets a UDP socket send to a broadcast address. */
  public static final ChannelOption<Boolean> SO_BROADCAST = valueOf("SO_BROADCAST");

  /** The interface on which multicast datagrams are sent. */
  public static final ChannelOption<NetworkInterface> IP_MULTICAST_IF = valueOf("IP_MULTICAST_IF");

  /** The hop limit of multicast datagrams. At 1 they stay on the local network. */
  public static final ChannelOption<Integer> IP_MULTICAST_TTL = valueOf("IP_MULTICAST_TTL");

  /** Keeps this socket's multicast datagrams from being delivered on its own host. */
  public static final ChannelOption<Boolean> IP_MULTICAST_LOOP_DISABLED =
      valueOf("IP_MULTICAST_LOOP_DISABLED");

  /**
   * Makes a UDP channel active as it registers. Unless it is bound first, its first write gives it
   * a port. Default: false.
   */
  public static final ChannelOption<Boolean> DATAGRAM_CHANNEL_ACTIVE_ON_REGISTRATION =
      valueOf("DATAGRAM_CHANNEL_ACTIVE_ON_REGISTRATION");

  /** For blocking sockets, so no channel has it. Use a {@code ReadTimeoutHandler}. */
  public static final ChannelOption<Integer> SO_TIMEOUT = valueOf("SO_TIMEOUT");

  protected ChannelOption(String name) {
    super(name);
  }

  /** The option of this name, made if it is new. */
  @SuppressWarnings("unchecked")
  public static <T> ChannelOption<T> valueOf(String name) {
    OPTIONS.putIfAbsent(name, new ChannelOption<>(name));
    return (ChannelOption<T>) requireNonNull(OPTIONS.get(name));
  }

  /** Makes an option, and throws if the name is taken. */
  public static <T> ChannelOption<T> newInstance(String name) {
    if (Simulator.current() != null) return valueOf(name); // Each simulated process makes it anew.
    var option = new ChannelOption<T>(name);
    if (OPTIONS.putIfAbsent(name, option) != null)
      throw new IllegalArgumentException("The channel option '" + name + "' already exists");
    return option;
  }

  /** Throws if the value is null. */
  public void validate(T value) {
    requireNonNull(value, "value");
  }

  public static boolean exists(String name) {
    return OPTIONS.containsKey(name);
  }
}
