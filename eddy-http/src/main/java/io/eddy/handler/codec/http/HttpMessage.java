package io.eddy.handler.codec.http;

/** The head of a request or a response. One thread at a time may use it. */
public interface HttpMessage extends HttpObject {
  HttpVersion protocolVersion();

  /** The same as {@link #protocolVersion}. */
  default HttpVersion getProtocolVersion() {
    return protocolVersion();
  }

  HttpMessage setProtocolVersion(HttpVersion version);

  /** The message's own headers, so changing them changes the message. */
  HttpHeaders headers();
}
