package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;
import org.jspecify.annotations.Nullable;

/** An immutable request method. Names are case-sensitive. */
public class HttpMethod implements Comparable<HttpMethod> {
  public static final HttpMethod GET = new HttpMethod("GET");
  public static final HttpMethod POST = new HttpMethod("POST");
  public static final HttpMethod HEAD = new HttpMethod("HEAD");
  public static final HttpMethod PUT = new HttpMethod("PUT");
  public static final HttpMethod PATCH = new HttpMethod("PATCH");
  public static final HttpMethod DELETE = new HttpMethod("DELETE");
  public static final HttpMethod OPTIONS = new HttpMethod("OPTIONS");
  public static final HttpMethod TRACE = new HttpMethod("TRACE");
  public static final HttpMethod CONNECT = new HttpMethod("CONNECT");
  public static final HttpMethod QUERY = new HttpMethod("QUERY");

  private static final HttpMethod[] STANDARD = {
    GET, POST, HEAD, PUT, PATCH, DELETE, OPTIONS, TRACE, CONNECT, QUERY
  };

  private final AsciiString name;
  private final long word;

  public HttpMethod(String name) {
    this.name = new AsciiString(Syntax.token("A method", name));
    this.word = Words.of(this.name);
  }

  public static HttpMethod valueOf(String name) {
    for (HttpMethod method : STANDARD) {
      if (method.name().equals(name)) return method;
    }
    return new HttpMethod(name);
  }

  /** For a token in a padded array. Every standard name is shorter than a word. */
  static HttpMethod valueOf(byte[] bytes, int from, int to) {
    if (to - from < Long.BYTES) {
      long word = Words.at(bytes, from) & ~(-1L << (Byte.SIZE * (to - from)));
      for (HttpMethod method : STANDARD) {
        if (method.word == word) return method;
      }
    }
    return new HttpMethod(Syntax.text(bytes, from, to));
  }

  public String name() {
    return name.toString();
  }

  public AsciiString asciiName() {
    return name;
  }

  @Override
  public int compareTo(HttpMethod other) {
    return name.compareTo(other.name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HttpMethod that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name();
  }
}
