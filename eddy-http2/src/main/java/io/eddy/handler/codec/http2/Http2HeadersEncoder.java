package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;

/** Turns one connection's headers into header blocks, which must be sent in the same order. */
public interface Http2HeadersEncoder {
  /** The limits that the peer has announced. */
  interface Configuration {
    void maxHeaderTableSize(long max) throws Http2Exception;

    long maxHeaderTableSize();

    void maxHeaderListSize(long max) throws Http2Exception;

    long maxHeaderListSize();
  }

  /** Picks the fields that stay out of compression tables, where their size could betray them. */
  interface SensitivityDetector {
    boolean isSensitive(CharSequence name, CharSequence value);
  }

  SensitivityDetector NEVER_SENSITIVE = (_, _) -> false;
  SensitivityDetector ALWAYS_SENSITIVE = (_, _) -> true;

  /** Appends the block. After a stream error it has changed nothing. */
  void encodeHeaders(int streamId, Http2Headers headers, ByteBuf out) throws Http2Exception;

  Configuration configuration();
}
