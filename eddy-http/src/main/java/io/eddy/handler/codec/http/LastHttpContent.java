package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * The end of a message. A decoder gives one only if the whole message was sound. One thread at a
 * time may use it, and its last user releases it.
 */
public interface LastHttpContent extends HttpContent {
  LastHttpContent EMPTY_LAST_CONTENT = new EmptyLastHttpContent();

  HttpHeaders trailingHeaders();

  @Override
  LastHttpContent copy();

  @Override
  LastHttpContent duplicate();

  @Override
  LastHttpContent retainedDuplicate();

  @Override
  LastHttpContent retain();

  @Override
  LastHttpContent retain(int increment);

  @Override
  LastHttpContent touch();

  @Override
  LastHttpContent touch(@Nullable Object hint);

  @Override
  LastHttpContent replace(ByteBuf content);
}
