package io.eddy.handler.codec.http;

/** The head of a response. One thread at a time may use it. */
public interface HttpResponse extends HttpMessage {
  HttpResponseStatus status();

  /** The same as {@link #status}. */
  default HttpResponseStatus getStatus() {
    return status();
  }

  HttpResponse setStatus(HttpResponseStatus status);

  @Override
  HttpResponse setProtocolVersion(HttpVersion version);
}
