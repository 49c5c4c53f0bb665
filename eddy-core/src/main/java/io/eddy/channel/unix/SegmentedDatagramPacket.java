package io.eddy.channel.unix;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.util.internal.Checks;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Several datagrams for one recipient, end to end in one buffer. Each has {@link #segmentSize()}
 * bytes, except that the last may have fewer. The Linux drivers leave the cutting to the kernel,
 * which costs much less than sending each by itself. Other drivers send the same datagrams one at a
 * time.
 *
 * <p>One thread at a time may use it, and a write takes it over. If the write fails, some of the
 * datagrams may have been sent.
 */
public class SegmentedDatagramPacket extends DatagramPacket {
  private final int segmentSize;

  /** Takes the buffer over. The size must be positive. A connected channel needs no recipient. */
  public SegmentedDatagramPacket(
      ByteBuf data, int segmentSize, @Nullable InetSocketAddress recipient) {
    this(data, segmentSize, recipient, null);
  }

  /** The same, with a sender, which a write ignores. */
  public SegmentedDatagramPacket(
      ByteBuf data,
      int segmentSize,
      @Nullable InetSocketAddress recipient,
      @Nullable InetSocketAddress sender) {
    super(data, recipient, sender);
    this.segmentSize = Checks.positive(segmentSize, "segmentSize");
  }

  public int segmentSize() {
    return segmentSize;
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
