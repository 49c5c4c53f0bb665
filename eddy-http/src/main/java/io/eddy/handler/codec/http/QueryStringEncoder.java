package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Appends escaped parameters to a URI. One thread at a time may use it. */
public class QueryStringEncoder {
  private final StringBuilder uri;
  private final Charset charset;
  private boolean hasQuery;

  public QueryStringEncoder(String uri) {
    this(uri, UTF_8);
  }

  public QueryStringEncoder(String uri, Charset charset) {
    this.uri = new StringBuilder(uri);
    this.charset = requireNonNull(charset, "charset");
    this.hasQuery = uri.contains("?");
  }

  /** Escapes and appends a parameter. With a null value, only the name is written. */
  public void addParam(String name, @Nullable String value) {
    uri.append(hasQuery ? '&' : '?').append(escape(name));
    hasQuery = true;
    if (value != null) uri.append('=').append(escape(value));
  }

  /** The JDK encodes for forms, where a space is a plus and a tilde is escaped. */
  private String escape(String text) {
    return Stream.of(text.split("~", -1))
        .map(part -> URLEncoder.encode(part, charset).replace("+", "%20"))
        .collect(joining("~"));
  }

  public URI toUri() throws URISyntaxException {
    return new URI(toString());
  }

  @Override
  public String toString() {
    return uri.toString();
  }
}
