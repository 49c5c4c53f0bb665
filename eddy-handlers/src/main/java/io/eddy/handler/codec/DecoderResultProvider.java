package io.eddy.handler.codec;

/** A message that says whether it was decoded in full. One thread at a time may use it. */
public interface DecoderResultProvider {
  DecoderResult decoderResult();

  void setDecoderResult(DecoderResult result);
}
