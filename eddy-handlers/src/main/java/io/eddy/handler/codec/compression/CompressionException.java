package io.eddy.handler.codec.compression;

import io.eddy.handler.codec.EncoderException;

/** Data could not be compressed. */
public class CompressionException extends EncoderException {
  private static final long serialVersionUID = 1;

  public CompressionException() {}

  public CompressionException(String message) {
    super(message);
  }

  public CompressionException(Throwable cause) {
    super(cause);
  }

  public CompressionException(String message, Throwable cause) {
    super(message, cause);
  }
}
