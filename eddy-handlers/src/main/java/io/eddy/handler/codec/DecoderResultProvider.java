package io.eddy.handler.codec;

/** A message that says whether it was decoded in full. One thread at a time may use it. */
public interface DecoderResultProvider {
  /**
   * Whether the message was well formed. A decoder passes on a malformed one with a failure here,
   * instead of throwing, so check it before using the message.
   */
  DecoderResult decoderResult();

  void setDecoderResult(DecoderResult result);
}
