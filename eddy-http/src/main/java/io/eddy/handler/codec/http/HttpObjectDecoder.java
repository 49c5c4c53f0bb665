package io.eddy.handler.codec.http;

import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.util.AsciiString;
import java.util.Set;

/**
 * Turns bytes into heads and contents. A bad head becomes a placeholder message, a bad chunk an
 * empty last content, and a body that is cut short an empty content that is not a last one. Each
 * has a failed {@code decoderResult()}, and nothing follows it. It runs on its context's executor,
 * and the next handler owns each content.
 */
public abstract class HttpObjectDecoder extends ByteToMessageDecoder {
  public static final int DEFAULT_MAX_INITIAL_LINE_LENGTH = 16 << 10;
  public static final int DEFAULT_MAX_HEADER_SIZE = 64 << 10;
  public static final int DEFAULT_MAX_CHUNK_SIZE = 64 << 10;
  public static final int DEFAULT_INITIAL_BUFFER_SIZE = 512;
  public static final boolean DEFAULT_CHUNKED_SUPPORTED = true;
  public static final boolean DEFAULT_ALLOW_PARTIAL_CHUNKS = true;
  public static final boolean DEFAULT_VALIDATE_HEADERS = true;
  public static final boolean DEFAULT_ALLOW_DUPLICATE_CONTENT_LENGTHS = false;

  private static final Overrides HEAD_HOOKS =
      new Overrides(
          Set.of(HttpRequestDecoder.class, HttpResponseDecoder.class),
          "createMessage",
          "splitHeaderName",
          "isContentAlwaysEmpty");

  protected final HttpHeadersFactory headersFactory;
  protected final HttpHeadersFactory trailersFactory;

  HttpObjectDecoder(HttpDecoderConfig config) {
    headersFactory = config.getHeadersFactory();
    trailersFactory = config.getTrailersFactory();
  }

  final boolean hasHeadHooks() {
    return HEAD_HOOKS.get(getClass());
  }

  protected abstract boolean isDecodingRequest();

  /**
   * Makes a head from the three parts of a sound start line. The fields are then added to its
   * headers. An exception makes the message a bad one.
   */
  protected abstract HttpMessage createMessage(String[] initialLine) throws Exception;

  /** Makes the placeholder for a bad head. */
  protected abstract HttpMessage createInvalidMessage();

  /** Makes a field's name. The array is only lent. */
  protected AsciiString splitHeaderName(byte[] bytes, int start, int length) {
    return new AsciiString(bytes, start, length, true);
  }

  /** A subclass may declare that a message has no body, whatever its headers say. */
  protected boolean isContentAlwaysEmpty(HttpMessage message) {
    if (!(message instanceof HttpResponse response)) return false;
    int code = response.status().code();
    return response.status().isInterim() || code == 204 || code == 304;
  }
}
