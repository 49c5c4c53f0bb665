package io.eddy.handler.codec.http;

import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.http.internal.ContentCodings;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Inflates gzip and deflate bodies in constant memory. It runs on its context's executor, and
 * releases each compressed piece. The next handler owns the inflated ones.
 */
public class HttpContentDecompressor extends HttpContentDecoder {
  private final boolean strict;
  private final int maxAllocation;

  public HttpContentDecompressor() {
    this(false);
  }

  public HttpContentDecompressor(int maxAllocation) {
    this(false, maxAllocation);
  }

  public HttpContentDecompressor(boolean strict) {
    this(strict, 0);
  }

  public HttpContentDecompressor(boolean strict, int maxAllocation) {
    this(strict, maxAllocation, ContentCodings.MAX_INFLATED_BYTES);
  }

  /**
   * Sets every limit.
   *
   * @param strict whether "deflate" must have its zlib wrapper
   * @param maxAllocation a ceiling on each piece, or 0; none exceeds 16 KiB anyway
   * @param maxInflatedBytes the most that one body may inflate to. Default: 1 GiB
   */
  public HttpContentDecompressor(boolean strict, int maxAllocation, long maxInflatedBytes) {
    super(Checks.positive(maxInflatedBytes, "maxInflatedBytes"));
    this.strict = strict;
    this.maxAllocation = Checks.notNegative(maxAllocation, "maxAllocation");
  }

  @Override
  protected @Nullable EmbeddedChannel newContentDecoder(String contentEncoding) throws Exception {
    return ContentCodings.newDecoder(contentEncoding, strict, isInResponse(), maxAllocation);
  }
}
