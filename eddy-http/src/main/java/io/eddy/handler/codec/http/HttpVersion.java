package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;
import io.eddy.util.internal.Checks;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A protocol's name and version, as in {@code HTTP/1.1}. Immutable. */
public class HttpVersion implements Comparable<HttpVersion> {
  public static final HttpVersion HTTP_1_0 = new HttpVersion("HTTP", 1, 0, false);
  public static final HttpVersion HTTP_1_1 = new HttpVersion("HTTP", 1, 1, true);

  private static final Pattern FORM = Pattern.compile("([^/]+)/(\\d{1,9})\\.(\\d{1,9})");

  private final String protocolName;
  private final int major;
  private final int minor;
  private final boolean keepAliveDefault;
  final AsciiString ascii;

  public HttpVersion(String text, boolean keepAliveDefault) {
    this(parse(text), keepAliveDefault);
  }

  private HttpVersion(Matcher parts, boolean keepAliveDefault) {
    this(
        parts.group(1),
        Integer.parseInt(parts.group(2)),
        Integer.parseInt(parts.group(3)),
        keepAliveDefault);
  }

  public HttpVersion(String protocolName, int major, int minor, boolean keepAliveDefault) {
    this.protocolName = Syntax.token("A protocol name", protocolName).toUpperCase(Locale.ROOT);
    this.major = Checks.notNegative(major, "major");
    this.minor = Checks.notNegative(minor, "minor");
    this.keepAliveDefault = keepAliveDefault;
    this.ascii = new AsciiString(this.protocolName + '/' + major + '.' + minor);
  }

  private static Matcher parse(String text) {
    Matcher parts = FORM.matcher(text.trim());
    if (!parts.matches()) throw new IllegalArgumentException("A version must look like HTTP/1.1");
    return parts;
  }

  public static HttpVersion valueOf(String text) {
    return switch (text) {
      case "HTTP/1.1" -> HTTP_1_1;
      case "HTTP/1.0" -> HTTP_1_0;
      default -> new HttpVersion(text, true);
    };
  }

  public String protocolName() {
    return protocolName;
  }

  public int majorVersion() {
    return major;
  }

  public int minorVersion() {
    return minor;
  }

  public String text() {
    return ascii.toString();
  }

  public boolean isKeepAliveDefault() {
    return keepAliveDefault;
  }

  @Override
  public int compareTo(HttpVersion other) {
    int order = protocolName.compareTo(other.protocolName);
    if (order == 0) order = Integer.compare(major, other.major);
    return order == 0 ? Integer.compare(minor, other.minor) : order;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HttpVersion that && ascii.equals(that.ascii);
  }

  @Override
  public int hashCode() {
    return ascii.hashCode();
  }

  @Override
  public String toString() {
    return text();
  }
}
