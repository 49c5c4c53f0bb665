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

  /** Notes that this end has finished sending. If the peer has too, the stream closes. */
  Http2Stream closeLocalSide();

  /** Notes that the peer has finished sending. If this end has too, the stream closes. */
  Http2Stream closeRemoteSide();

  boolean isResetSent();

  /** Notes that no further RST_STREAM is to be sent for this stream. */
  Http2Stream resetSent();

  /**
   * Keeps a value under a key from {@link Http2Connection#newKey}, and returns the one before.
   * Properties can still be read once the stream has closed.
   */
  <V> @Nullable V setProperty(Http2Connection.PropertyKey key, V value);

  /** The value under this key, or null. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  <V> @Nullable V getProperty(Http2Connection.PropertyKey key);

  /** Removes the value under this key, and returns it, or null. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  <V> @Nullable V removeProperty(Http2Connection.PropertyKey key);

  /** Notes a header block that was sent. The second that is not informational is the trailers. */
  Http2Stream headersSent(boolean isInformational);

  boolean isHeadersSent();

  boolean isTrailersSent();

  /** Notes a header block that was read. The second that is not informational is the trailers. */
  Http2Stream headersReceived(boolean isInformational);

  boolean isHeadersReceived();

  boolean isTrailersReceived();

  Http2Stream pushPromiseSent();

  boolean isPushPromiseSent();
}
