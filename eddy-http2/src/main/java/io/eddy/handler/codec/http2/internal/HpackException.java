package io.eddy.handler.codec.http2.internal;

/** A header block that breaks RFC 7541. The tables of the two ends no longer agree. */
public final class HpackException extends Exception {
  private static final long serialVersionUID = 1;

  HpackException(String message) {
    super(message);
  }
}
