package io.eddy.handler.codec.http;

/** Headers to which nothing can be added. Immutable. */
public class EmptyHttpHeaders extends DefaultHttpHeaders {
  public static final EmptyHttpHeaders INSTANCE = new EmptyHttpHeaders();

  protected EmptyHttpHeaders() {}

  @Override
  void makeRoom() {
    throw new UnsupportedOperationException("These headers are read-only; change a copy()");
  }
}
