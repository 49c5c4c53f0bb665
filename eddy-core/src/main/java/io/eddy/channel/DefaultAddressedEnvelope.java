package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.ReferenceCounted;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The plain {@link AddressedEnvelope}. One thread at a time may use it, and its last user releases
 * it.
 */
public class DefaultAddressedEnvelope<M, A extends SocketAddress>
    implements AddressedEnvelope<M, A> {
  private final M message;
  private final @Nullable A recipient;
  private final @Nullable A sender;

  public DefaultAddressedEnvelope(M message, @Nullable A recipient) {
    this(message, recipient, null);
  }

  public DefaultAddressedEnvelope(M message, @Nullable A recipient, @Nullable A sender) {
    this.message = requireNonNull(message, "message");
    this.recipient = recipient;
    this.sender = sender;
  }

  @Override
  public M content() {
    return message;
  }

  @Override
  public @Nullable A sender() {
    return sender;
  }

  @Override
  public @Nullable A recipient() {
    return recipient;
  }

  @Override
  public int refCnt() {
    return message instanceof ReferenceCounted counted ? counted.refCnt() : 1;
  }

  @Override
  public AddressedEnvelope<M, A> retain() {
    ReferenceCountUtil.retain(message);
    return this;
  }

  @Override
  public AddressedEnvelope<M, A> retain(int increment) {
    ReferenceCountUtil.retain(message, increment);
    return this;
  }

  @Override
  public boolean release() {
    return ReferenceCountUtil.release(message);
  }

  @Override
  public boolean release(int decrement) {
    return ReferenceCountUtil.release(message, decrement);
  }

  @Override
  public AddressedEnvelope<M, A> touch() {
    ReferenceCountUtil.touch(message);
    return this;
  }

  @Override
  public AddressedEnvelope<M, A> touch(@Nullable Object hint) {
    ReferenceCountUtil.touch(message, hint);
    return this;
  }

  @Override
  public String toString() {
    return getClass().getSimpleName()
        + '('
        + (sender == null ? "" : sender + " ")
        + "=> "
        + recipient
        + ", "
        + message
        + ')';
  }
}
