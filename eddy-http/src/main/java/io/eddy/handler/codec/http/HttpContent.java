package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import org.jspecify.annotations.Nullable;

/** A piece of a body. One thread at a time may use it, and its last user releases it. */
public interface HttpContent extends HttpObject, ByteBufHolder {
  @Override
  HttpContent copy();

  @Override
  HttpContent duplicate();

  @Override
  HttpContent retainedDuplicate();

  @Override
  HttpContent retain();

  @Override
  HttpContent retain(int increment);

  @Override
  HttpContent touch();

  @Override
  HttpContent touch(@Nullable Object hint);

  @Override
  HttpContent replace(ByteBuf content);
}
