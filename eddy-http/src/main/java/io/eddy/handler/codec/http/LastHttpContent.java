package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * The end of a message, with the last bytes of its body, if any. A decoder gives one with a failed
 * {@code decoderResult()} for a malformed chunk, and none for a body that is cut short. One thread
 * at a time may use it, and its last user releases it.
 */
public interface LastHttpContent extends HttpContent {
  /** Ends a message without adding to it. It is shared, read-only, and needs no release. */
  LastHttpContent EMPTY_LAST_CONTENT = new EmptyLastHttpContent();

  /** The fields that follow the body. HTTP/1.1 sends them only if the body is chunked. */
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
