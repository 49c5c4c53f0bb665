package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.DecoderResult;

/**
 * Ends a malformed body. Its copies have failed too, so that no encoder takes one for a good end.
 */
final class BrokenLastHttpContent extends DefaultLastHttpContent {
  BrokenLastHttpContent(ByteBuf content, DecoderResult failure) {
    super(content);
    setDecoderResult(failure);
  }

  @Override
  public LastHttpContent replace(ByteBuf content) {
    return new BrokenLastHttpContent(content, decoderResult());
  }
}
