package io.eddy.channel.socket;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.channel.DefaultAddressedEnvelope;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** One whole datagram. One thread at a time may use it, and its last user releases it. */
public class DatagramPacket extends DefaultAddressedEnvelope<ByteBuf, InetSocketAddress>
    implements ByteBufHolder {
  public DatagramPacket(ByteBuf data, @Nullable InetSocketAddress recipient) {
    super(data, recipient);
  }

  public DatagramPacket(
      ByteBuf data, @Nullable InetSocketAddress recipient, @Nullable InetSocketAddress sender) {
    super(data, recipient, sender);
  }

  @Override
  public DatagramPacket copy() {
    return replace(content().copy());
  }

  @Override
  public DatagramPacket duplicate() {
    return replace(content().duplicate());
  }

  @Override
  public DatagramPacket retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  public DatagramPacket replace(ByteBuf content) {
    return new DatagramPacket(content, recipient(), sender());
  }

  @Override
  public DatagramPacket retain() {
    super.retain();
    return this;
  }

  @Override
  public DatagramPacket retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public DatagramPacket touch() {
    super.touch();
    return this;
  }

  @Override
  public DatagramPacket touch(@Nullable Object hint) {
    super.touch(hint);
    return this;
  }
}
