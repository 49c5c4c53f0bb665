package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** A whole request. One thread at a time may use it, and its last user releases it. */
public interface FullHttpRequest extends HttpRequest, FullHttpMessage {
  @Override
  FullHttpRequest copy();

  @Override
  FullHttpRequest duplicate();

  @Override
  FullHttpRequest retainedDuplicate();

  @Override
  FullHttpRequest retain();

  @Override
  FullHttpRequest retain(int increment);

  @Override
  FullHttpRequest touch();

  @Override
  FullHttpRequest touch(@Nullable Object hint);

  @Override
  FullHttpRequest replace(ByteBuf content);

  @Override
  FullHttpRequest setProtocolVersion(HttpVersion version);

  @Override
  FullHttpRequest setMethod(HttpMethod method);

  @Override
  FullHttpRequest setUri(String uri);
}
