package io.eddy.handler.codec.http;

import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.DecoderResult;
import io.eddy.internal.pipeline.Decrypts;

/** The one end that every message without trailers can share. */
final class EmptyLastHttpContent extends DefaultLastHttpContent implements Decrypts.Harmless {
  EmptyLastHttpContent() {
    super(Unpooled.EMPTY_BUFFER, EmptyHttpHeaders.INSTANCE);
  }

  @Override
  public void setDecoderResult(DecoderResult result) {
    throw new UnsupportedOperationException("EMPTY_LAST_CONTENT is shared and read-only");
  }

  @Override
  public String toString() {
    return "EmptyLastHttpContent";
  }
}
