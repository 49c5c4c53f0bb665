package io.eddy.handler.codec.http.cors;

import io.eddy.handler.codec.http.HttpMethod;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** Builds a {@link CorsConfig}. One thread at a time may use it. */
public final class CorsConfigBuilder {
  final Set<String> origins;
  final boolean anyOrigin;
  final Set<String> exposedHeaders = new LinkedHashSet<>();
  final Set<String> requestHeaders = new LinkedHashSet<>();
  final Set<HttpMethod> methods = new LinkedHashSet<>();
  final Map<String, Callable<?>> preflightHeaders = new LinkedHashMap<>();
  boolean enabled = true;
  boolean nullOrigin;
  boolean credentials;
  boolean privateNetwork;
  boolean shortCircuit;
  boolean noPreflightHeaders;
  long maxAge;

  private CorsConfigBuilder(boolean anyOrigin, String... origins) {
    this.anyOrigin = anyOrigin;
    this.origins = new LinkedHashSet<>(List.of(origins));
  }

  public static CorsConfigBuilder forAnyOrigin() {
    return new CorsConfigBuilder(true);
  }

  /** For one origin, such as {@code https://example.com}, or for any if it is {@code *}. */
  public static CorsConfigBuilder forOrigin(String origin) {
    return origin.equals("*") ? forAnyOrigin() : forOrigins(origin);
  }

  public static CorsConfigBuilder forOrigins(String... origins) {
    return new CorsConfigBuilder(false, origins);
  }

  /** Allows local files and sandboxed frames. Any site can make such a frame. */
  public CorsConfigBuilder allowNullOrigin() {
    nullOrigin = true;
    return this;
  }

  /** Leaves the responses to ordinary requests unmarked. */
  public CorsConfigBuilder disable() {
    enabled = false;
    return this;
  }

  /** Lets scripts read these response headers. */
  public CorsConfigBuilder exposeHeaders(String... headers) {
    return exposeHeaders((CharSequence[]) headers);
  }

  public CorsConfigBuilder exposeHeaders(CharSequence... headers) {
    for (CharSequence header : headers) exposedHeaders.add(header.toString());
    return this;
  }

  /** Allows cookies. With any origin, that lets every site act as the browser's user. */
  public CorsConfigBuilder allowCredentials() {
    credentials = true;
    return this;
  }

  /** How long a browser may keep a preflight's answer. */
  public CorsConfigBuilder maxAge(long seconds) {
    maxAge = seconds;
    return this;
  }

  public CorsConfigBuilder allowedRequestMethods(HttpMethod... allowed) {
    methods.addAll(List.of(allowed));
    return this;
  }

  public CorsConfigBuilder allowedRequestHeaders(String... headers) {
    return allowedRequestHeaders((CharSequence[]) headers);
  }

  public CorsConfigBuilder allowedRequestHeaders(CharSequence... headers) {
    for (CharSequence header : headers) requestHeaders.add(header.toString());
    return this;
  }

  /** Adds a header to a preflight's answer, in place of the default {@code Date}. */
  public CorsConfigBuilder preflightResponseHeader(CharSequence name, Object... values) {
    return preflightResponseHeader(name, List.of(values));
  }

  public <T> CorsConfigBuilder preflightResponseHeader(CharSequence name, Iterable<T> values) {
    preflightHeaders.put(name.toString(), () -> values);
    return this;
  }

  /** The value is computed for each answer, on the channel's loop. */
  public <T> CorsConfigBuilder preflightResponseHeader(CharSequence name, Callable<T> value) {
    preflightHeaders.put(name.toString(), value);
    return this;
  }

  public CorsConfigBuilder noPreflightResponseHeaders() {
    noPreflightHeaders = true;
    return this;
  }

  /** Answers a request from any other origin with 403, so that no handler sees it. */
  public CorsConfigBuilder shortCircuit() {
    shortCircuit = true;
    return this;
  }

  /** Lets public sites reach this server on a private network. */
  public CorsConfigBuilder allowPrivateNetwork() {
    privateNetwork = true;
    return this;
  }

  public CorsConfig build() {
    return new CorsConfig(this);
  }
}
