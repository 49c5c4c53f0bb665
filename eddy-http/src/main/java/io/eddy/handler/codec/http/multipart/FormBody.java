package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The bytes of a form that is being sent. A part's content is read only when its turn comes. */
final class FormBody {
  /** Text, and then the content of a part if there is one. */
  private record Segment(ByteBuf text, @Nullable HttpData part, long partLength) {}

  private final Queue<Segment> segments = new ArrayDeque<>();
  private long length;
  private long readOfPart;

  private FormBody() {}

  static FormBody urlEncoded(List<InterfaceHttpData> parts, Charset charset, boolean rfc3986)
      throws IOException {
    List<String> fields = new ArrayList<>();
    for (InterfaceHttpData part : parts) {
      String value =
          part instanceof FileUpload file ? file.getFilename() : ((Attribute) part).getValue();
      fields.add(
          URLEncoder.encode(part.getName(), charset) + '=' + URLEncoder.encode(value, charset));
    }
    String text = String.join("&", fields);
    if (rfc3986) text = text.replace("+", "%20").replace("*", "%2A").replace("%7E", "~");
    var body = new FormBody();
    body.add(text, ISO_8859_1, null);
    return body;
  }

  static FormBody multipart(List<InterfaceHttpData> parts, Charset charset, String boundary) {
    var body = new FormBody();
    String delimiter = "--" + boundary;
    for (InterfaceHttpData part : parts) {
      body.add(delimiter + head((HttpData) part), charset, (HttpData) part);
      delimiter = "\r\n--" + boundary;
    }
    body.add(delimiter + "--\r\n", charset, null);
    return body;
  }

  private static String head(HttpData part) {
    String disposition = "form-data; name=" + quote(part.getName());
    String type = "text/plain";
    boolean binary = false;
    if (part instanceof FileUpload file) {
      if (!file.getFilename().isEmpty()) disposition += "; filename=" + quote(file.getFilename());
      type = file.getContentType();
      binary = "binary".equalsIgnoreCase(file.getContentTransferEncoding());
    }
    if (type.chars().anyMatch(Character::isISOControl))
      throw new IllegalArgumentException("A part's content type has a control character");
    if (!binary && HeaderValue.parse(type).get("charset") == null)
      type += "; charset=" + part.getCharset().name();
    return "\r\ncontent-disposition: "
        + disposition
        + "\r\ncontent-length: "
        + part.length()
        + "\r\ncontent-type: "
        + type
        + (binary ? "\r\ncontent-transfer-encoding: binary" : "")
        + "\r\n\r\n";
  }

  /** Escapes as browsers do. A final backslash is escaped too, or it would hide the quote. */
  private static String quote(String text) {
    String escaped = text.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A");
    return '"' + escaped.replaceFirst("\\\\\\z", "%5C") + '"';
  }

  private void add(String text, Charset charset, @Nullable HttpData part) {
    var segment =
        new Segment(
            Unpooled.wrappedBuffer(text.getBytes(charset)), part, part == null ? 0 : part.length());
    segments.add(segment);
    length += segment.text().readableBytes() + segment.partLength();
  }

  long length() {
    return length;
  }

  /** Appends up to so many bytes: fewer only at the end. */
  void read(ByteBuf into, int most) throws IOException {
    int end = into.writerIndex() + most;
    while (!segments.isEmpty() && into.writerIndex() < end) {
      Segment next = segments.element();
      int room = end - into.writerIndex();
      if (next.text().isReadable())
        into.writeBytes(next.text(), Math.min(room, next.text().readableBytes()));
      else if (next.part() == null || !readPart(next.part(), next.partLength(), into, room))
        segments.remove();
    }
  }

  private boolean readPart(HttpData part, long expected, ByteBuf into, int room)
      throws IOException {
    ByteBuf chunk = part.getChunk(room);
    try {
      int count = chunk.readableBytes();
      readOfPart += count;
      if (readOfPart > expected || (count == 0 && readOfPart < expected))
        throw new IOException(
            "The content of " + part.getName() + " is no longer " + expected + " bytes long");
      if (count == 0) readOfPart = 0;
      into.writeBytes(chunk);
      return count > 0;
    } finally {
      chunk.release();
    }
  }
}
