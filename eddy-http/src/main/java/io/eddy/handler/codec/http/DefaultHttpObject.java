package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.handler.codec.DecoderResult;

/** Holds a decoder's result. One thread at a time may use it. */
public class DefaultHttpObject implements HttpObject {
  private DecoderResult decoderResult = DecoderResult.SUCCESS;

  protected DefaultHttpObject() {}

  @Override
  public DecoderResult decoderResult() {
    return decoderResult;
  }

  @Override
  public void setDecoderResult(DecoderResult result) {
    decoderResult = requireNonNull(result, "result");
  }
}
