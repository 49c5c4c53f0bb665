package io.eddy.handler.codec.http;

import io.eddy.handler.codec.DecoderResult;
import io.eddy.handler.codec.DecoderResultProvider;

/**
 * A message or a part of one. One thread at a time may use it, and its last user releases one that
 * has content.
 */
public interface HttpObject extends DecoderResultProvider {
  /** The same as {@link #decoderResult}. */
  default DecoderResult getDecoderResult() {
    return decoderResult();
  }
}
