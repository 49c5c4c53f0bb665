package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.COMPRESSION_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.http2.Http2Headers.PseudoHeaderName;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.handler.codec.http2.internal.HpackException;
import io.eddy.handler.codec.http2.internal.HpackReader;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Decodes HPACK. With validation, which is the default, a field that breaks RFC 9113 section 8.2 or
 * 8.3 fails its stream.
 */
public class DefaultHttp2HeadersDecoder
    implements Http2HeadersDecoder, Http2HeadersDecoder.Configuration {
  private final HpackReader reader = new HpackReader();
  private final boolean validateNames;
  private final boolean validateValues;
  private long maxListSize;
  private long maxBlockSize;
  private int lastCount = 8;

  /** The headers being decoded, if they are of our making and so need no second validation. */
  private @Nullable DefaultHttp2Headers own;

  public DefaultHttp2HeadersDecoder() {
    this(true);
  }

  public DefaultHttp2HeadersDecoder(boolean validate) {
    this(validate, validate);
  }

  public DefaultHttp2HeadersDecoder(boolean validateNames, boolean validateValues) {
    this(validateNames, validateValues, Http2CodecUtil.DEFAULT_HEADER_LIST_SIZE);
  }

  public DefaultHttp2HeadersDecoder(boolean validate, long maxHeaderListSize) {
    this(validate, validate, maxHeaderListSize);
  }

  public DefaultHttp2HeadersDecoder(
      boolean validateNames, boolean validateValues, long maxHeaderListSize) {
    this.validateNames = validateNames;
    this.validateValues = validateValues;
    maxListSize = Checks.positive(maxHeaderListSize, "maxHeaderListSize");
    maxBlockSize = Http2CodecUtil.calculateMaxHeaderListSizeGoAway(maxHeaderListSize);
  }

  @Override
  public Http2Headers decodeHeaders(int streamId, ByteBuf block) throws Http2Exception {
    byte[] bytes = new byte[block.readableBytes()];
    block.readBytes(bytes);
    var collector = new Collector(streamId, newHeaders());
    try {
      reader.read(bytes, collector);
    } catch (HpackException broken) {
      throw connectionError(COMPRESSION_ERROR, broken, broken.getMessage());
    } finally {
      own = null;
    }
    if (collector.failure != null) throw collector.failure;
    lastCount = collector.count;
    return collector.headers;
  }

  /** Keeps the first failure until the block has ended, since the table needs all of it. */
  private final class Collector implements HpackReader.Receiver {
    final int streamId;
    final Http2Headers headers;
    @Nullable Http2Exception failure;
    int count;
    long size;
    int pseudoHeadersSeen;
    boolean pastPseudoHeaders;

    Collector(int streamId, Http2Headers headers) {
      this.streamId = streamId;
      this.headers = headers;
    }

    @Override
    public void field(AsciiString name, AsciiString value) {
      if (failure != null) return;
      count++;
      size += FieldNames.sizeOf(name, value);
      if (size > maxListSize) {
        failure =
            Http2Exception.headerListSizeError(
                streamId,
                PROTOCOL_ERROR,
                true,
                "The headers exceed SETTINGS_MAX_HEADER_LIST_SIZE, %d bytes",
                maxListSize);
        return;
      }
      String problem = validateNames ? problemWith(name, value) : null;
      if (problem == null && validateHeaderValues() && !FieldRules.isValue(value))
        problem = "The value of " + (validateNames ? name : "a header") + " holds NUL, CR or LF";
      if (problem != null) failure = streamError(streamId, PROTOCOL_ERROR, problem);
      else add(name, validateHeaderValues() ? FieldRules.trimmed(value) : value);
    }

    private void add(AsciiString name, CharSequence value) {
      try {
        if (own != null && headers == own) own.addDecoded(name, value);
        else headers.add(name, value);
      } catch (Exception refused) { // Headers throw Http2Exception without declaring it.
        failure = streamError(streamId, PROTOCOL_ERROR, refused, refused.getMessage());
      }
    }

    @SuppressWarnings("EnumOrdinal") // One bit for each.
    private @Nullable String problemWith(AsciiString name, AsciiString value) {
      if (Ascii.isLowerCaseToken(name)) {
        pastPseudoHeaders = true;
        return FieldRules.isConnectionSpecific(name, value)
            ? "HTTP/2 does not allow this " + name + " header"
            : null;
      }
      PseudoHeaderName pseudo = PseudoHeaderName.getPseudoHeader(name);
      if (pseudo == null) return FieldRules.problemWithName(name);
      if (pastPseudoHeaders) return "The pseudo-header " + name + " follows an ordinary header";
      if (value.isEmpty() && pseudo != PseudoHeaderName.AUTHORITY)
        return "The pseudo-header " + name + " is empty";
      int bit = 1 << pseudo.ordinal();
      if ((pseudoHeadersSeen & bit) != 0) return "The pseudo-header " + name + " is repeated";
      pseudoHeadersSeen |= bit;
      int status = 1 << PseudoHeaderName.STATUS.ordinal();
      return (pseudoHeadersSeen & status) != 0 && pseudoHeadersSeen != status
          ? "The headers mix a request's pseudo-headers with :status"
          : null;
    }
  }

  /** Makes what the next block is decoded into, by {@code add(name, value)} with AsciiStrings. */
  protected Http2Headers newHeaders() {
    own = new DefaultHttp2Headers(validateNames, validateHeaderValues(), numberOfHeadersGuess());
    return own;
  }

  protected final int numberOfHeadersGuess() {
    return Math.clamp(lastCount, 1, 64);
  }

  protected final boolean validateHeaders() {
    return validateNames;
  }

  protected boolean validateHeaderValues() {
    return validateValues;
  }

  @Override
  public Configuration configuration() {
    return this;
  }

  @Override
  public void maxHeaderTableSize(long max) throws Http2Exception {
    reader.tableLimit(Checks.notNegative(max, "maxHeaderTableSize"));
  }

  @Override
  public long maxHeaderTableSize() {
    return reader.tableLimit();
  }

  @Override
  public void maxHeaderListSize(long max, long goAwayMax) throws Http2Exception {
    if (max < 0 || goAwayMax < max)
      throw connectionError(INTERNAL_ERROR, "Bad limits for headers: %d and %d", max, goAwayMax);
    maxListSize = max;
    maxBlockSize = goAwayMax;
  }

  @Override
  public long maxHeaderListSize() {
    return maxListSize;
  }

  @Override
  public long maxHeaderListSizeGoAway() {
    return maxBlockSize;
  }
}
