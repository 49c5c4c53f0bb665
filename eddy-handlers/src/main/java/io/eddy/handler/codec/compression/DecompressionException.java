package io.eddy.handler.codec.compression;

import io.eddy.handler.codec.DecoderException;

/** Compressed data is corrupt, or inflates past a limit. */
public class DecompressionException extends DecoderException {
  private static final long serialVersionUID = 1;

  public DecompressionException() {}

  public DecompressionException(String message) {
    super(message);
  }

  public DecompressionException(Throwable cause) {
    super(cause);
  }

  public DecompressionException(String message, Throwable cause) {
    super(message, cause);
  }
}
