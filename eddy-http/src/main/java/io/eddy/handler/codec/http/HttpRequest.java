package io.eddy.handler.codec.http;

/** The head of a request. One thread at a time may use it. */
public interface HttpRequest extends HttpMessage {
  HttpMethod method();

  /** The same as {@link #method}. */
  default HttpMethod getMethod() {
    return method();
  }

  HttpRequest setMethod(HttpMethod method);

  /** The request target as it was sent, which {@link QueryStringDecoder} can take apart. */
  String uri();

  /** The same as {@link #uri}. */
  default String getUri() {
    return uri();
  }

  /**
   * Sets the request target, which must be escaped already. {@link QueryStringEncoder} escapes
   * parameters.
   */
  HttpRequest setUri(String uri);

  @Override
  HttpRequest setProtocolVersion(HttpVersion version);
}
