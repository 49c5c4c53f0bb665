package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * A head, its whole body and its trailers. One thread at a time may use it, and its last user
 * releases it.
 */
public interface FullHttpMessage extends HttpMessage, LastHttpContent {
  @Override
  FullHttpMessage copy();

  @Override
  FullHttpMessage duplicate();

  @Override
  FullHttpMessage retainedDuplicate();

  @Override
  FullHttpMessage retain();

  @Override
  FullHttpMessage retain(int increment);

  @Override
  FullHttpMessage touch();

  @Override
  FullHttpMessage touch(@Nullable Object hint);

  @Override
  FullHttpMessage replace(ByteBuf content);
}
