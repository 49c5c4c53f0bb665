package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpRequest;
import java.nio.charset.Charset;

/**
 * Decodes a {@code multipart/form-data} body. {@link InterfaceHttpPostRequestDecoder} has the
 * rules.
 */
public class HttpPostMultipartRequestDecoder extends FormDecoder
    implements InterfaceHttpPostRequestDecoder {
  public HttpPostMultipartRequestDecoder(HttpRequest request) {
    this(new DefaultHttpDataFactory(), request);
  }

  public HttpPostMultipartRequestDecoder(HttpDataFactory factory, HttpRequest request) {
    this(factory, request, UTF_8);
  }

  public HttpPostMultipartRequestDecoder(
      HttpDataFactory factory, HttpRequest request, Charset charset) {
    this(factory, request, charset, FormDecoder.MAX_FIELDS, FormDecoder.MAX_BUFFERED_BYTES);
  }

  /**
   * Decodes a full request at once. A limit that is not positive is no limit.
   *
   * @param maxFields the most parts, files included
   * @param maxBufferedBytes the most that is held of an unfinished name, or of a part's headers
   */
  public HttpPostMultipartRequestDecoder(
      HttpDataFactory factory,
      HttpRequest request,
      Charset charset,
      int maxFields,
      int maxBufferedBytes) {
    super(factory, request, charset, maxFields, maxBufferedBytes, true);
  }

  @Override
  public HttpPostMultipartRequestDecoder offer(HttpContent content) {
    super.offer(content);
    return this;
  }

  /** Gets each finished part. An override that does not call this takes the part over. */
  @Override
  protected void addHttpData(InterfaceHttpData data) {
    super.addHttpData(data);
  }
}
