package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** A whole response. One thread at a time may use it, and its last user releases it. */
public interface FullHttpResponse extends HttpResponse, FullHttpMessage {
  @Override
  FullHttpResponse copy();

  @Override
  FullHttpResponse duplicate();

  @Override
  FullHttpResponse retainedDuplicate();

  @Override
  FullHttpResponse retain();

  @Override
  FullHttpResponse retain(int increment);

  @Override
  FullHttpResponse touch();

  @Override
  FullHttpResponse touch(@Nullable Object hint);

  @Override
  FullHttpResponse replace(ByteBuf content);

  @Override
  FullHttpResponse setProtocolVersion(HttpVersion version);

  @Override
  FullHttpResponse setStatus(HttpResponseStatus status);
}
