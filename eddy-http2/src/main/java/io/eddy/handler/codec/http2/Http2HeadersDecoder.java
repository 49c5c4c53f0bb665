package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;

/** Turns one connection's header blocks into headers, in the order of their arrival. */
public interface Http2HeadersDecoder {
  /** The limits that this end has announced. */
  interface Configuration {
    /** Sets the largest compression table, in bytes, that the peer may use. */
    void maxHeaderTableSize(long max) throws Http2Exception;

    long maxHeaderTableSize();

    /** Headers past {@code max} fail their stream. A block past {@code goAwayMax} is never read. */
    void maxHeaderListSize(long max, long goAwayMax) throws Http2Exception;

    long maxHeaderListSize();

    long maxHeaderListSizeGoAway();
  }

  /** Consumes the block, which the caller still releases. */
  Http2Headers decodeHeaders(int streamId, ByteBuf block) throws Http2Exception;

  Configuration configuration();
}
