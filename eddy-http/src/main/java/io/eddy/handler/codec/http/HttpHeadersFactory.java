package io.eddy.handler.codec.http;

/** Makes the headers or trailers of new messages. Any thread may call it. */
public interface HttpHeadersFactory {
  /** Returns new, empty headers that the caller may change. */
  HttpHeaders newHeaders();

  /** Headers that are likely to stay empty. */
  HttpHeaders newEmptyHeaders();
}
