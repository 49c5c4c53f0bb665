package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** One stream's state, as RFC 9113 section 5.1 defines it. Changing it writes no frame. */
public interface Http2Stream {
  /** Where a stream is in its life. */
  enum State {
    IDLE,
    RESERVED_LOCAL,
    RESERVED_REMOTE,
    OPEN,
    HALF_CLOSED_LOCAL,
    HALF_CLOSED_REMOTE,
    CLOSED;

    /** Whether this end may send data. */
    public boolean localSideOpen() {
      return this == OPEN || this == HALF_CLOSED_REMOTE;
    }

    public boolean remoteSideOpen() {
      return this == OPEN || this == HALF_CLOSED_LOCAL;
    }
  }

  int id();

  State state();

  /** Makes a reserved stream active. */
  Http2Stream open(boolean halfClosed) throws Http2Exception;

  /** Removes it from its connection, and fails the writes that wait for a window. */
  Http2Stream close();

  Http2Stream closeLocalSide();

  Http2Stream closeRemoteSide();

  boolean isResetSent();

  Http2Stream resetSent();

  /** Returns the value before. Properties can still be read once the stream has closed. */
  <V> @Nullable V setProperty(Http2Connection.PropertyKey key, V value);

  @SuppressWarnings("TypeParameterUnusedInFormals")
  <V> @Nullable V getProperty(Http2Connection.PropertyKey key);

  @SuppressWarnings("TypeParameterUnusedInFormals")
  <V> @Nullable V removeProperty(Http2Connection.PropertyKey key);

  /** Notes a header block. The second that is not informational is the trailers. */
  Http2Stream headersSent(boolean isInformational);

  boolean isHeadersSent();

  boolean isTrailersSent();

  Http2Stream headersReceived(boolean isInformational);

  boolean isHeadersReceived();

  boolean isTrailersReceived();

  Http2Stream pushPromiseSent();

  boolean isPushPromiseSent();
}
