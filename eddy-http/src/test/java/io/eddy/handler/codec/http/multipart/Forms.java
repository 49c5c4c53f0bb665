package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.http.DefaultHttpContent;
import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.DefaultLastHttpContent;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What the tests of forms share. In a body, {@code |} stands for CRLF. */
final class Forms {
  static final String MULTIPART = "multipart/form-data; boundary=B";
  static final String URL_ENCODED = "application/x-www-form-urlencoded";
  static final String PART = "--B|Content-Disposition: form-data; ";

  private Forms() {}

  static HttpRequest post(String type) {
    var request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/");
    request.headers().set("content-type", type);
    return request;
  }

  static ByteBuf bytes(String text) {
    return Unpooled.wrappedBuffer(text.replace("|", "\r\n").getBytes(UTF_8));
  }

  static HttpContent piece(String text) {
    return new DefaultHttpContent(bytes(text));
  }

  static HttpContent last(String text) {
    return new DefaultLastHttpContent(bytes(text));
  }

  static List<String> describe(InterfaceHttpPostRequestDecoder decoder) throws IOException {
    List<String> found = new ArrayList<>();
    for (InterfaceHttpData each : decoder.getBodyHttpDatas()) {
      HttpData part = (HttpData) each;
      String file = part instanceof FileUpload upload ? '<' + upload.getFilename() + '>' : "";
      found.add(
          part.getName() + file + '=' + part.getString(part.getCharset()).replace("\r\n", "|"));
    }
    return found;
  }
}
