package io.eddy.channel;

import io.eddy.util.ReferenceCounted;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A message with its sender and recipient. It shares the message's reference count. One thread at a
 * time may use it, and its last user releases it.
 */
public interface AddressedEnvelope<M, A extends SocketAddress> extends ReferenceCounted {
  /** The message itself, which is not retained for the caller. */
  M content();

  @Nullable A sender();

  @Nullable A recipient();

  @Override
  AddressedEnvelope<M, A> retain();

  @Override
  AddressedEnvelope<M, A> retain(int increment);

  @Override
  AddressedEnvelope<M, A> touch();

  @Override
  AddressedEnvelope<M, A> touch(@Nullable Object hint);
}
