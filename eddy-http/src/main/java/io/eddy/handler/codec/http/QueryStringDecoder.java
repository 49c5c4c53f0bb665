package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Checks;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits a request target into its path and parameters. A malformed escape, or more parameters than
 * the limit (100,000 by default), throws {@link IllegalArgumentException} when that part is asked
 * for. One thread at a time may use it.
 *
 * {@snippet :
 * var target = new QueryStringDecoder("/search?q=event+loop");
 * String path = target.path(); // "/search"
 * List<String> terms = target.parameters().get("q"); // ["event loop"]
 * }
 */
public class QueryStringDecoder {
  private static final int MAX_PARAMS = 100_000;

  // An equals sign before a name is skipped, as on Netty.
  private static final Pattern EITHER_SEPARATOR = Pattern.compile("[^&;=][^&;]*");
  private static final Pattern AMPERSAND_ONLY = Pattern.compile("[^&=][^&]*");

  private final String uri;
  private final Charset charset;
  private final int maxParams;
  private final Pattern parameter;
  private final String rawPath;
  private final String rawQuery;
  private @Nullable Map<String, List<String>> parameters;

  public QueryStringDecoder(String uri) {
    this(uri, UTF_8);
  }

  public QueryStringDecoder(String uri, boolean hasPath) {
    this(uri, UTF_8, hasPath);
  }

  public QueryStringDecoder(String uri, Charset charset) {
    this(uri, charset, true);
  }

  public QueryStringDecoder(String uri, Charset charset, boolean hasPath) {
    this(uri, charset, hasPath, MAX_PARAMS);
  }

  public QueryStringDecoder(String uri, Charset charset, boolean hasPath, int maxParams) {
    this(uri, charset, hasPath, maxParams, false);
  }

  public QueryStringDecoder(URI uri) {
    this(uri, UTF_8);
  }

  public QueryStringDecoder(URI uri, Charset charset) {
    this(uri, charset, MAX_PARAMS);
  }

  public QueryStringDecoder(URI uri, Charset charset, int maxParams) {
    this(uri, charset, maxParams, false);
  }

  public QueryStringDecoder(
      URI uri, Charset charset, int maxParams, boolean semicolonIsNormalChar) {
    this(
        Objects.toString(uri.getRawPath(), "")
            + (uri.getRawQuery() == null ? "" : '?' + uri.getRawQuery()),
        charset,
        true,
        maxParams,
        semicolonIsNormalChar);
  }

  public QueryStringDecoder(
      String uri, Charset charset, boolean hasPath, int maxParams, boolean semicolonIsNormalChar) {
    this.uri = uri;
    this.charset = requireNonNull(charset, "charset");
    this.maxParams = Checks.positive(maxParams, "maxParams");
    this.parameter = semicolonIsNormalChar ? AMPERSAND_ONLY : EITHER_SEPARATOR;
    String target = uri.indexOf('#') < 0 ? uri : uri.substring(0, uri.indexOf('#'));
    int mark = hasPath || target.startsWith("?") ? target.indexOf('?') : -1;
    rawPath = mark >= 0 ? target.substring(0, mark) : hasPath ? target : "";
    rawQuery = mark < 0 && hasPath ? "" : target.substring(mark + 1);
  }

  public String uri() {
    return uri;
  }

  public String rawPath() {
    return rawPath;
  }

  public String rawQuery() {
    return rawQuery;
  }

  /**
   * The path, with percent escapes decoded. It is not normalized, so it may hold {@code ..}. A plus
   * sign stays one; only in a query does it mean a space.
   */
  public String path() {
    return decodeComponent(rawPath.replace("+", "%2B"), charset);
  }

  /** The decoded values of each parameter, in order. One without a value has the empty string. */
  public Map<String, List<String>> parameters() {
    if (parameters != null) return parameters;
    Map<String, List<String>> found = new LinkedHashMap<>();
    Matcher next = parameter.matcher(rawQuery);
    for (int count = 0; next.find(); count++) {
      if (count == maxParams)
        throw new IllegalArgumentException("The query has more than " + maxParams + " parameters");
      String[] parts = next.group().split("=", 2);
      found
          .computeIfAbsent(decodeComponent(parts[0], charset), _ -> new ArrayList<>(1))
          .add(parts.length < 2 ? "" : decodeComponent(parts[1], charset));
    }
    parameters = found;
    return found;
  }

  /** Decodes percent escapes, and a plus sign as a space. Null gives the empty string. */
  public static String decodeComponent(@Nullable String text) {
    return decodeComponent(text, UTF_8);
  }

  /** Decodes percent escapes, and a plus sign as a space. Null gives the empty string. */
  public static String decodeComponent(@Nullable String text, Charset charset) {
    return text == null ? "" : URLDecoder.decode(text, charset);
  }

  @Override
  public String toString() {
    return uri;
  }
}
