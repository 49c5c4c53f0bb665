package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.Unpooled;

/** The responses to requests that no handler should serve. */
final class Refusals {
  private Refusals() {}

  /** Any other status would tell the client that a request was served which was never read. */
  static boolean isRefusal(HttpResponseStatus status) {
    return status.code() >= 400;
  }

  /** The cause's message is the body, so it must not quote the request. */
  static FullHttpResponse response(Throwable cause) {
    HttpResponseStatus status =
        switch (cause) {
          case TooLongHttpLineException _ -> HttpResponseStatus.REQUEST_URI_TOO_LONG;
          case TooLongHttpHeaderException _ -> HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE;
          case TooLongHttpContentException _ -> HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
          case UnsupportedHttpException unsupported ->
              HttpResponseStatus.valueOf(unsupported.statusCode);
          default -> HttpResponseStatus.BAD_REQUEST;
        };
    var response =
        new DefaultFullHttpResponse(
            HTTP_1_1, status, Unpooled.copiedBuffer(cause.getMessage() + '\n', UTF_8));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    return response;
  }
}
