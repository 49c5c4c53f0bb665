package io.eddy.channel.epoll;

import io.eddy.buffer.ByteBuf;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The older name of {@link io.eddy.channel.unix.SegmentedDatagramPacket}. */
@SuppressWarnings("SameNameButDifferent")
public final class SegmentedDatagramPacket extends io.eddy.channel.unix.SegmentedDatagramPacket {
  public SegmentedDatagramPacket(
      ByteBuf data, int segmentSize, @Nullable InetSocketAddress recipient) {
    super(data, segmentSize, recipient);
  }

  public SegmentedDatagramPacket(
      ByteBuf data,
      int segmentSize,
      @Nullable InetSocketAddress recipient,
      @Nullable InetSocketAddress sender) {
    super(data, segmentSize, recipient, sender);
  }

  public static boolean isSupported() {
    return EpollDatagramChannel.isSegmentedDatagramPacketSupported();
  }

  @Override
  public SegmentedDatagramPacket copy() {
    return replace(content().copy());
  }

  @Override
  public SegmentedDatagramPacket duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public SegmentedDatagramPacket retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public SegmentedDatagramPacket replace(ByteBuf content) {
    return new SegmentedDatagramPacket(content, segmentSize(), recipient(), sender());
  }

  @Override
  public SegmentedDatagramPacket retain() {
    super.retain();
    return this;
  }

  @Override
  public SegmentedDatagramPacket retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public SegmentedDatagramPacket touch() {
    super.touch();
    return this;
  }

  @Override
  public SegmentedDatagramPacket touch(@Nullable Object hint) {
    super.touch(hint);
    return this;
  }
}
