package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code multipart/form-data} (RFC 7578), and the older {@code multipart/mixed} within it.
 */
final class MultipartParser implements FormParser {
  /** RFC 2046 allows 70. It bounds what is searched again with each piece. */
  private static final int LONGEST_BOUNDARY = 256;

  /** A nested file costs its sender a few bytes, and the decoder a pass over the shared name. */
  private static final int LONGEST_SHARED_NAME = 1024;

  private enum State {
    PREAMBLE,
    BOUNDARY_LINE,
    HEAD,
    CONTENT,
    EPILOGUE
  }

  private enum Match {
    YES,
    NO,
    TOO_SOON
  }

  private final Sink sink;
  private final Charset charset;
  private final String delimiter;

  /** The name of the part that this parser is inside, if any. */
  private final @Nullable String outerName;

  private final StringBuilder head = new StringBuilder();
  private State state = State.PREAMBLE;
  private int lineStart;

  /** As the boundary's line ended, so that content may end in a CR even when lines end in LF. */
  private String newline = "\n";

  /** Nothing has been read of the content, so a delimiter needs no line ending before it. */
  private boolean fresh = true;

  private @Nullable MultipartParser inner;

  /** Between calls, only what may be the start of a delimiter. */
  private String text = "";

  private int at;

  MultipartParser(
      Sink sink, Charset charset, @Nullable String boundary, @Nullable String outerName) {
    if (boundary == null || boundary.isEmpty() || boundary.length() > LONGEST_BOUNDARY)
      throw new IllegalArgumentException(
          "Its Content-Type needs a boundary of 1 to " + LONGEST_BOUNDARY + " characters");
    this.sink = sink;
    this.charset = charset;
    this.outerName = outerName;
    delimiter = "--" + boundary;
  }

  @Override
  public void parse(String piece, boolean last) throws IOException {
    text = text.isEmpty() ? piece : text + piece;
    for (boolean more = true; more && state != State.EPILOGUE; )
      more = (state == State.PREAMBLE || state == State.CONTENT) ? readContent(last) : readLine();
    text = state == State.EPILOGUE ? "" : text.substring(at);
    at = 0;
    if (last && !mayEnd())
      throw new IllegalArgumentException("It ends before its closing boundary");
  }

  /** Whether ending here loses nothing. */
  private boolean mayEnd() {
    return switch (state) {
      case PREAMBLE -> fresh;
      case CONTENT -> false;
      case BOUNDARY_LINE, HEAD, EPILOGUE -> head.toString().isBlank();
    };
  }

  boolean isClosed() {
    return state == State.EPILOGUE;
  }

  @Override
  public int buffered() {
    return inner != null ? inner.buffered() : head.length();
  }

  /** Hands on content up to the next delimiter, and says whether it found one. */
  private boolean readContent(boolean last) throws IOException {
    int end = at;
    int start = at;
    Match match = fresh ? delimiterAt(at, last) : Match.NO;
    String marker = newline + delimiter;
    for (int from = at; match == Match.NO; from = end + 1) {
      end = text.indexOf(marker, from);
      if (end < 0) {
        end = last ? text.length() : startOfCut(marker);
        break;
      }
      start = end + newline.length();
      match = delimiterAt(start, last);
    }
    boolean found = match == Match.YES;
    if (end > at) fresh = false;
    if (state == State.CONTENT && (found || end > at)) {
      String content = text.substring(at, end);
      if (inner != null) inner.parse(content, found);
      else sink.content(content.getBytes(ISO_8859_1), found);
    }
    at = found ? start + delimiter.length() : end;
    if (!found) return false;
    inner = null;
    state = text.startsWith("--", at) ? State.EPILOGUE : State.BOUNDARY_LINE;
    return true;
  }

  /** Where the text ends in the first part of the marker; otherwise its length. */
  private int startOfCut(String marker) {
    int from = Math.max(at, text.length() - marker.length());
    while (!text.regionMatches(from, marker, 0, text.length() - from)) from++;
    return from;
  }

  /** A line that merely begins with the delimiter is content. */
  private Match delimiterAt(int start, boolean last) {
    int left = text.length() - start;
    if (!text.regionMatches(start, delimiter, 0, Math.min(left, delimiter.length())))
      return Match.NO;
    int after = start + delimiter.length();
    if (after >= text.length())
      return !last ? Match.TOO_SOON : after == text.length() ? Match.YES : Match.NO;
    if (text.startsWith("--", after) || " \t\r\n".indexOf(text.charAt(after)) >= 0)
      return Match.YES;
    return !last && after == text.length() - 1 && text.charAt(after) == '-'
        ? Match.TOO_SOON
        : Match.NO;
  }

  /** Adds to the head, and says whether that ended a line. */
  private boolean readLine() {
    int feed = text.indexOf('\n', at);
    int end = feed < 0 ? text.length() : feed + 1;
    head.append(text, at, end);
    at = end;
    if (feed < 0) return false;
    String line = head.substring(lineStart);
    if (state == State.BOUNDARY_LINE) {
      if (!line.isBlank()) throw new IllegalArgumentException("A boundary has text after it");
      newline = line.endsWith("\r\n") ? "\r\n" : "\n";
      head.setLength(0);
      state = State.HEAD;
    } else if (line.equals("\r\n") || line.equals("\n")) {
      beginPart(headers());
      head.setLength(0);
      state = State.CONTENT;
      fresh = true;
    }
    lineStart = head.length();
    return true;
  }

  private Map<String, String> headers() {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String unfolded =
        new String(head.toString().getBytes(ISO_8859_1), charset).replaceAll("\r?\n[ \t]", " ");
    for (String line : unfolded.split("\n", -1)) {
      int colon = line.indexOf(':');
      if (colon > 0)
        headers.putIfAbsent(line.substring(0, colon).trim(), line.substring(colon + 1).trim());
    }
    return headers;
  }

  private void beginPart(Map<String, String> headers) {
    var disposition = HeaderValue.parse(headers.getOrDefault("content-disposition", ""));
    var type = HeaderValue.parse(headers.getOrDefault("content-type", "application/octet-stream"));
    String name = outerName != null ? outerName : disposition.text("name");
    if (name == null)
      throw new IllegalArgumentException("A part has no Content-Disposition with a name");
    String filename = disposition.text("filename");
    if (outerName == null && filename == null && type.token().equals("multipart/mixed")) {
      if (name.length() > LONGEST_SHARED_NAME)
        throw new IllegalArgumentException(
            "A multipart/mixed part's name exceeds " + LONGEST_SHARED_NAME + " characters");
      // Trimmed here, or each file would keep a trimmed copy of its own.
      inner = new MultipartParser(sink, charset, type.get("boundary"), name.trim());
      return;
    }
    String label = type.get("charset");
    Charset own = label == null ? charset : Charset.forName(label, null);
    if (own == null) throw new IllegalArgumentException("A part has an unknown charset");
    String announced = headers.getOrDefault("content-length", "");
    long length = announced.matches("\\d{1,18}") ? Long.parseLong(announced) : 0;
    if (filename == null && outerName == null) {
      sink.beginField(name, own, length);
    } else {
      String encoding =
          headers.getOrDefault("content-transfer-encoding", "7bit").toLowerCase(Locale.ROOT);
      sink.beginFile(name, filename == null ? "" : filename, type.token(), encoding, own, length);
    }
  }
}
