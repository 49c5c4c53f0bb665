package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;

/** Turns one connection's headers into header blocks, which must be sent in the same order. */
public interface Http2HeadersEncoder {
  /** The limits that the peer has announced. */
  interface Configuration {
    /**
     * Sets the largest compression table, in bytes, that the peer allows. A smaller one may be
     * used.
     */
    void maxHeaderTableSize(long max) throws Http2Exception;

    long maxHeaderTableSize();

    /** Sets the size of headers that the peer accepts. By default larger ones fail their stream. */
    void maxHeaderListSize(long max) throws Http2Exception;

    long maxHeaderListSize();
  }

  /**
   * Picks the fields that stay out of compression tables. In a table, a secret could be guessed
   * from the size of later header blocks.
   */
  interface SensitivityDetector {
    /** Called on the loop for each field that is written. True sends it as never to be indexed. */
    boolean isSensitive(CharSequence name, CharSequence value);
  }

  SensitivityDetector NEVER_SENSITIVE = (_, _) -> false;
  SensitivityDetector ALWAYS_SENSITIVE = (_, _) -> true;

  /** Appends the block. After a stream error it has changed nothing. */
  void encodeHeaders(int streamId, Http2Headers headers, ByteBuf out) throws Http2Exception;

  Configuration configuration();
}
