package io.eddy.handler.codec.http;

import io.eddy.channel.FileRegion;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.compression.CompressionOptions;
import io.eddy.handler.codec.http.internal.ContentCodings;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Compresses responses with gzip or deflate, as each request's {@code Accept-Encoding} allows. To
 * exempt one, as a {@link FileRegion} must be, give it {@code Content-Encoding: identity}. It runs
 * on its context's executor, and releases each piece that it compresses.
 */
public class HttpContentCompressor extends HttpContentEncoder {
  private final int contentSizeThreshold;
  private final ContentCodings codings;

  public HttpContentCompressor() {
    this(0, new CompressionOptions[0]);
  }

  public HttpContentCompressor(int compressionLevel) {
    this(compressionLevel, 15, 8);
  }

  public HttpContentCompressor(int compressionLevel, int windowBits, int memLevel) {
    this(compressionLevel, windowBits, memLevel, 0);
  }

  public HttpContentCompressor(
      int compressionLevel, int windowBits, int memLevel, int contentSizeThreshold) {
    this(contentSizeThreshold, ContentCodings.zlib(compressionLevel, windowBits, memLevel));
  }

  public HttpContentCompressor(CompressionOptions... options) {
    this(0, options);
  }

  public HttpContentCompressor(int contentSizeThreshold, CompressionOptions... options) {
    this(contentSizeThreshold, Integer.MAX_VALUE, options);
  }

  /**
   * Sets everything.
   *
   * @param contentSizeThreshold a full response with fewer bytes is left alone. Default: 0
   * @param maxPipelineDepth more unanswered requests close the connection. Default: no limit
   * @param options the codings to offer, of those that are available. Default: all
   */
  public HttpContentCompressor(
      int contentSizeThreshold, int maxPipelineDepth, CompressionOptions... options) {
    super(maxPipelineDepth);
    this.contentSizeThreshold = Checks.notNegative(contentSizeThreshold, "contentSizeThreshold");
    this.codings = ContentCodings.of(options);
  }

  /** A coding such as "gzip" or "deflate", or null to leave the response alone. */
  protected @Nullable String determineEncoding(String acceptEncoding) {
    return codings.choose(acceptEncoding);
  }

  @Override
  protected @Nullable Result beginEncode(HttpResponse response, String acceptEncoding)
      throws Exception {
    if (response instanceof LastHttpContent full
        && full.content().readableBytes() < contentSizeThreshold) return null;
    String coding = isCompressible(response) ? determineEncoding(acceptEncoding) : null;
    if (coding == null) return null;
    EmbeddedChannel encoder = codings.newEncoder(coding);
    return encoder == null ? null : new Result(coding, encoder);
  }

  @Override
  final boolean wouldEncode(HttpResponse notModified, String acceptEncoding) {
    return isCompressible(notModified) && determineEncoding(acceptEncoding) != null;
  }

  private static boolean isCompressible(HttpResponse response) {
    int code = response.status().code();
    HttpHeaders headers = response.headers();
    return code != 205
        && code != 206
        && !headers.contains(HttpHeaderNames.CONTENT_ENCODING)
        && !headers.containsValue(
            HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_TRANSFORM, true);
  }
}
