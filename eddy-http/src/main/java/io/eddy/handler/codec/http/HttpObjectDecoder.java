package io.eddy.handler.codec.http;

import io.eddy.handler.codec.ByteToMessageDecoder;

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

  HttpObjectDecoder() {}
}
