package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.COMPRESSION_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.handler.codec.http2.internal.HpackWriter;
import io.eddy.util.internal.Checks;
import java.io.Closeable;
import java.util.Map;

/** Encodes HPACK, with a table of at most 4 KiB. */
public class DefaultHttp2HeadersEncoder
    implements Http2HeadersEncoder, Http2HeadersEncoder.Configuration, Closeable {
  private static final int HUFFMAN_FROM = 32;

  private final HpackWriter writer;
  private final SensitivityDetector detector;
  private final boolean ignoresListSize;
  private long maxTableSize = Http2CodecUtil.DEFAULT_HEADER_TABLE_SIZE;
  private long maxListSize = Http2CodecUtil.MAX_HEADER_LIST_SIZE;

  public DefaultHttp2HeadersEncoder() {
    this(NEVER_SENSITIVE);
  }

  public DefaultHttp2HeadersEncoder(SensitivityDetector detector) {
    this(detector, false);
  }

  public DefaultHttp2HeadersEncoder(SensitivityDetector detector, boolean ignoreMaxHeaderListSize) {
    this(detector, ignoreMaxHeaderListSize, 0);
  }

  /** The size hint makes no difference. */
  public DefaultHttp2HeadersEncoder(
      SensitivityDetector detector, boolean ignoreMaxHeaderListSize, int tableSizeHint) {
    this(detector, ignoreMaxHeaderListSize, tableSizeHint, HUFFMAN_FROM);
  }

  /** Strings shorter than {@code huffmanThreshold}, by default 32, are not Huffman-coded. */
  public DefaultHttp2HeadersEncoder(
      SensitivityDetector detector,
      boolean ignoreMaxHeaderListSize,
      int tableSizeHint,
      int huffmanThreshold) {
    this.detector = requireNonNull(detector, "sensitivityDetector");
    ignoresListSize = ignoreMaxHeaderListSize;
    writer = new HpackWriter(huffmanThreshold);
  }

  @Override
  public void encodeHeaders(int streamId, Http2Headers headers, ByteBuf out) throws Http2Exception {
    if (!ignoresListSize && maxListSize < Http2CodecUtil.MAX_HEADER_LIST_SIZE)
      checkSize(streamId, headers);
    try {
      writer.beginBlock(out);
      for (Map.Entry<CharSequence, CharSequence> field : headers) {
        CharSequence name = field.getKey();
        CharSequence value = field.getValue();
        writer.write(out, name.toString(), value.toString(), detector.isSensitive(name, value));
      }
    } catch (RuntimeException failure) {
      // The table may hold fields that the peer will never see.
      throw connectionError(COMPRESSION_ERROR, failure, "Headers could not be encoded");
    }
  }

  private void checkSize(int streamId, Http2Headers headers) throws Http2Exception {
    long size = 0;
    for (Map.Entry<CharSequence, CharSequence> field : headers)
      size += FieldNames.sizeOf(field.getKey(), field.getValue());
    if (size > maxListSize)
      throw Http2Exception.headerListSizeError(
          streamId,
          PROTOCOL_ERROR,
          false,
          "Headers of %d bytes exceed the peer's SETTINGS_MAX_HEADER_LIST_SIZE, %d",
          size,
          maxListSize);
  }

  @Override
  public Configuration configuration() {
    return this;
  }

  @Override
  public void maxHeaderTableSize(long max) throws Http2Exception {
    maxTableSize = Checks.notNegative(max, "maxHeaderTableSize");
    writer.tableLimit(max);
  }

  @Override
  public long maxHeaderTableSize() {
    return maxTableSize;
  }

  @Override
  public void maxHeaderListSize(long max) throws Http2Exception {
    maxListSize = Checks.notNegative(max, "maxHeaderListSize");
  }

  @Override
  public long maxHeaderListSize() {
    return maxListSize;
  }

  /** It holds nothing that needs freeing. */
  @Override
  public void close() {}
}
