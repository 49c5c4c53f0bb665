package io.eddy.handler.codec.http.multipart;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HexFormat;

/** Reads {@code application/x-www-form-urlencoded}. Values are unescaped as they arrive. */
final class UrlEncodedParser implements FormParser {
  private final Sink sink;
  private final Charset charset;

  /** The name, or this piece's share of the value. */
  private final ByteArrayOutputStream decoded = new ByteArrayOutputStream();

  private boolean inValue;

  /** A cut escape, or a line ending that may turn out to end the body. */
  private String undecided = "";

  UrlEncodedParser(Sink sink, Charset charset) {
    this.sink = sink;
    this.charset = charset;
  }

  @Override
  public void parse(String piece, boolean last) throws IOException {
    String text = undecided + piece;
    int end = text.length();
    if (text.startsWith("\n", end - 1)) end--;
    if (text.startsWith("\r", end - 1)) end--;
    int at = 0;
    for (; at < end; at++) {
      char next = text.charAt(at);
      if (next == '&') {
        endField();
      } else if (next == '=' && !inValue) {
        beginValue();
      } else if (next != '%') {
        decoded.write(next == '+' ? ' ' : next);
      } else if (at + 2 < end) {
        decoded.write(HexFormat.fromHexDigits(text, at + 1, at + 3));
        at += 2;
      } else if (last) {
        throw new IllegalArgumentException("It ends in the middle of a percent escape");
      } else {
        break;
      }
    }
    undecided = text.substring(at);
    if (last) endField();
    else if (inValue && decoded.size() > 0) sink.content(take(), false);
  }

  private void beginValue() {
    sink.beginField(new String(take(), charset), charset, 0);
    inValue = true;
  }

  private void endField() throws IOException {
    if (!inValue && decoded.size() == 0) return;
    if (!inValue) beginValue();
    inValue = false;
    sink.content(take(), true);
  }

  private byte[] take() {
    byte[] bytes = decoded.toByteArray();
    decoded.reset();
    return bytes;
  }

  @Override
  public int buffered() {
    return decoded.size();
  }
}
