package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** An immutable status code and reason phrase. Two are equal if their codes are. */
public class HttpResponseStatus implements Comparable<HttpResponseStatus> {
  private static final @Nullable HttpResponseStatus[] STANDARD = new HttpResponseStatus[600];

  public static final HttpResponseStatus CONTINUE = standard(100, "Continue");
  public static final HttpResponseStatus SWITCHING_PROTOCOLS = standard(101, "Switching Protocols");
  public static final HttpResponseStatus PROCESSING = standard(102, "Processing");
  public static final HttpResponseStatus EARLY_HINTS = standard(103, "Early Hints");
  public static final HttpResponseStatus OK = standard(200, "OK");
  public static final HttpResponseStatus CREATED = standard(201, "Created");
  public static final HttpResponseStatus ACCEPTED = standard(202, "Accepted");
  public static final HttpResponseStatus NON_AUTHORITATIVE_INFORMATION =
      standard(203, "Non-Authoritative Information");
  public static final HttpResponseStatus NO_CONTENT = standard(204, "No Content");
  public static final HttpResponseStatus RESET_CONTENT = standard(205, "Reset Content");
  public static final HttpResponseStatus PARTIAL_CONTENT = standard(206, "Partial Content");
  public static final HttpResponseStatus MULTI_STATUS = standard(207, "Multi-Status");
  public static final HttpResponseStatus MULTIPLE_CHOICES = standard(300, "Multiple Choices");
  public static final HttpResponseStatus MOVED_PERMANENTLY = standard(301, "Moved Permanently");
  public static final HttpResponseStatus FOUND = standard(302, "Found");
  public static final HttpResponseStatus SEE_OTHER = standard(303, "See Other");
  public static final HttpResponseStatus NOT_MODIFIED = standard(304, "Not Modified");
  public static final HttpResponseStatus USE_PROXY = standard(305, "Use Proxy");
  public static final HttpResponseStatus TEMPORARY_REDIRECT = standard(307, "Temporary Redirect");
  public static final HttpResponseStatus PERMANENT_REDIRECT = standard(308, "Permanent Redirect");
  public static final HttpResponseStatus BAD_REQUEST = standard(400, "Bad Request");
  public static final HttpResponseStatus UNAUTHORIZED = standard(401, "Unauthorized");
  public static final HttpResponseStatus PAYMENT_REQUIRED = standard(402, "Payment Required");
  public static final HttpResponseStatus FORBIDDEN = standard(403, "Forbidden");
  public static final HttpResponseStatus NOT_FOUND = standard(404, "Not Found");
  public static final HttpResponseStatus METHOD_NOT_ALLOWED = standard(405, "Method Not Allowed");
  public static final HttpResponseStatus NOT_ACCEPTABLE = standard(406, "Not Acceptable");
  public static final HttpResponseStatus PROXY_AUTHENTICATION_REQUIRED =
      standard(407, "Proxy Authentication Required");
  public static final HttpResponseStatus REQUEST_TIMEOUT = standard(408, "Request Timeout");
  public static final HttpResponseStatus CONFLICT = standard(409, "Conflict");
  public static final HttpResponseStatus GONE = standard(410, "Gone");
  public static final HttpResponseStatus LENGTH_REQUIRED = standard(411, "Length Required");
  public static final HttpResponseStatus PRECONDITION_FAILED = standard(412, "Precondition Failed");
  public static final HttpResponseStatus REQUEST_ENTITY_TOO_LARGE =
      standard(413, "Request Entity Too Large");
  public static final HttpResponseStatus REQUEST_URI_TOO_LONG =
      standard(414, "Request-URI Too Long");
  public static final HttpResponseStatus UNSUPPORTED_MEDIA_TYPE =
      standard(415, "Unsupported Media Type");
  public static final HttpResponseStatus REQUESTED_RANGE_NOT_SATISFIABLE =
      standard(416, "Requested Range Not Satisfiable");
  public static final HttpResponseStatus EXPECTATION_FAILED = standard(417, "Expectation Failed");
  public static final HttpResponseStatus MISDIRECTED_REQUEST = standard(421, "Misdirected Request");
  public static final HttpResponseStatus UNPROCESSABLE_ENTITY =
      standard(422, "Unprocessable Entity");
  public static final HttpResponseStatus LOCKED = standard(423, "Locked");
  public static final HttpResponseStatus FAILED_DEPENDENCY = standard(424, "Failed Dependency");
  public static final HttpResponseStatus UNORDERED_COLLECTION =
      standard(425, "Unordered Collection");
  public static final HttpResponseStatus UPGRADE_REQUIRED = standard(426, "Upgrade Required");
  public static final HttpResponseStatus PRECONDITION_REQUIRED =
      standard(428, "Precondition Required");
  public static final HttpResponseStatus TOO_MANY_REQUESTS = standard(429, "Too Many Requests");
  public static final HttpResponseStatus REQUEST_HEADER_FIELDS_TOO_LARGE =
      standard(431, "Request Header Fields Too Large");
  public static final HttpResponseStatus INTERNAL_SERVER_ERROR =
      standard(500, "Internal Server Error");
  public static final HttpResponseStatus NOT_IMPLEMENTED = standard(501, "Not Implemented");
  public static final HttpResponseStatus BAD_GATEWAY = standard(502, "Bad Gateway");
  public static final HttpResponseStatus SERVICE_UNAVAILABLE = standard(503, "Service Unavailable");
  public static final HttpResponseStatus GATEWAY_TIMEOUT = standard(504, "Gateway Timeout");
  public static final HttpResponseStatus HTTP_VERSION_NOT_SUPPORTED =
      standard(505, "HTTP Version Not Supported");
  public static final HttpResponseStatus VARIANT_ALSO_NEGOTIATES =
      standard(506, "Variant Also Negotiates");
  public static final HttpResponseStatus INSUFFICIENT_STORAGE =
      standard(507, "Insufficient Storage");
  public static final HttpResponseStatus NOT_EXTENDED = standard(510, "Not Extended");
  public static final HttpResponseStatus NETWORK_AUTHENTICATION_REQUIRED =
      standard(511, "Network Authentication Required");

  private final int code;
  private final String reasonPhrase;

  /** The whole status line, as HTTP/1.1 has it. */
  private final byte[] line;

  public HttpResponseStatus(int code, String reasonPhrase) {
    this.code = Checks.notNegative(code, "code");
    if (!Ascii.isPrintable(reasonPhrase)) throw Syntax.unprintable("A reason phrase", reasonPhrase);
    this.reasonPhrase = reasonPhrase;
    this.line = ("HTTP/1.1 " + code + " " + reasonPhrase + "\r\n").getBytes(ISO_8859_1);
  }

  private static HttpResponseStatus standard(int code, String reasonPhrase) {
    var status = new HttpResponseStatus(code, reasonPhrase);
    STANDARD[code] = status;
    return status;
  }

  private static @Nullable HttpResponseStatus known(int code) {
    return code >= 0 && code < STANDARD.length ? STANDARD[code] : null;
  }

  /** The constant for a standard code. Any other gets a new status, with a generic reason. */
  public static HttpResponseStatus valueOf(int code) {
    HttpResponseStatus known = known(code);
    return known != null
        ? known
        : new HttpResponseStatus(
            code, HttpStatusClass.valueOf(code).description + " (" + code + ')');
  }

  public static HttpResponseStatus valueOf(int code, String reasonPhrase) {
    HttpResponseStatus known = known(code);
    return known != null && known.reasonPhrase.equals(reasonPhrase)
        ? known
        : new HttpResponseStatus(code, reasonPhrase);
  }

  /** Reads a code, or a code, a space and a reason. Throws {@link IllegalArgumentException}. */
  public static HttpResponseStatus parseLine(CharSequence line) {
    String[] parts = line.toString().split(" ", 2);
    int code = Integer.parseInt(parts[0]);
    return parts.length == 1 ? valueOf(code) : valueOf(code, parts[1]);
  }

  public static HttpResponseStatus parseLine(String line) {
    return parseLine((CharSequence) line);
  }

  public static HttpResponseStatus parseLine(AsciiString line) {
    return parseLine((CharSequence) line);
  }

  public int code() {
    return code;
  }

  public AsciiString codeAsText() {
    return new AsciiString(Integer.toString(code));
  }

  public String reasonPhrase() {
    return reasonPhrase;
  }

  public HttpStatusClass codeClass() {
    return HttpStatusClass.valueOf(code);
  }

  /** Another response to the same request follows one with this status. */
  final boolean isInterim() {
    return code / 100 == 1 && code != 101;
  }

  final void writeLine(HeadWriter head, HttpVersion version) {
    int from = version == HttpVersion.HTTP_1_1 ? 0 : MessageParser.VERSION_LENGTH;
    if (from > 0) head.text(version.ascii);
    head.copy(line, from, line.length - from);
  }

  @Override
  public int compareTo(HttpResponseStatus other) {
    return Integer.compare(code, other.code);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HttpResponseStatus that && code == that.code;
  }

  @Override
  public int hashCode() {
    return code;
  }

  @Override
  public String toString() {
    return code + " " + reasonPhrase;
  }
}
