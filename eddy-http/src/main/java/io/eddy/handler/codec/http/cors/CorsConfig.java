package io.eddy.handler.codec.http.cors;

import io.eddy.handler.codec.http.DefaultHttpHeaders;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/**
 * What a {@link CorsHandler} allows some origins. It is immutable; see {@link CorsConfigBuilder}.
 */
public final class CorsConfig {
  private final boolean enabled;
  private final boolean anyOrigin;
  private final boolean nullOrigin;
  private final boolean credentials;
  private final boolean privateNetwork;
  private final boolean shortCircuit;
  private final long maxAge;
  private final Set<String> origins;
  private final Set<String> exposedHeaders;
  private final Set<String> requestHeaders;
  private final Set<HttpMethod> methods;
  private final Map<String, Callable<?>> preflightHeaders = new LinkedHashMap<>();

  CorsConfig(CorsConfigBuilder builder) {
    enabled = builder.enabled;
    anyOrigin = builder.anyOrigin;
    nullOrigin = builder.nullOrigin;
    credentials = builder.credentials;
    privateNetwork = builder.privateNetwork;
    shortCircuit = builder.shortCircuit;
    maxAge = builder.maxAge;
    origins = Collections.unmodifiableSet(new LinkedHashSet<>(builder.origins));
    exposedHeaders = Collections.unmodifiableSet(new LinkedHashSet<>(builder.exposedHeaders));
    requestHeaders = Collections.unmodifiableSet(new LinkedHashSet<>(builder.requestHeaders));
    methods = Collections.unmodifiableSet(new LinkedHashSet<>(builder.methods));
    if (builder.noPreflightHeaders) return;
    preflightHeaders.putAll(builder.preflightHeaders);
    if (preflightHeaders.isEmpty()) {
      preflightHeaders.put(HttpHeaderNames.DATE.toString(), Instant::now);
      preflightHeaders.put(HttpHeaderNames.CONTENT_LENGTH.toString(), () -> "0");
    }
  }

  public boolean isCorsSupportEnabled() {
    return enabled;
  }

  public boolean isAnyOriginSupported() {
    return anyOrigin;
  }

  public boolean isNullOriginAllowed() {
    return nullOrigin;
  }

  public boolean isCredentialsAllowed() {
    return credentials;
  }

  public boolean isPrivateNetworkAllowed() {
    return privateNetwork;
  }

  public boolean isShortCircuit() {
    return shortCircuit;
  }

  public long maxAge() {
    return maxAge;
  }

  public Set<String> origins() {
    return origins;
  }

  public Set<String> exposedHeaders() {
    return exposedHeaders;
  }

  public Set<String> allowedRequestHeaders() {
    return requestHeaders;
  }

  public Set<HttpMethod> allowedRequestMethods() {
    return methods;
  }

  /** The first origin, or {@code *} if none is named. */
  public String origin() {
    return origins.isEmpty() ? "*" : origins.iterator().next();
  }

  /** The further headers of a preflight's answer, computed now. */
  public HttpHeaders preflightResponseHeaders() {
    HttpHeaders headers = new DefaultHttpHeaders();
    preflightHeaders.forEach((name, source) -> {
      Object value;
      try {
        value = source.call();
      } catch (Exception failure) {
        throw new IllegalStateException("Cannot compute the preflight header " + name, failure);
      }
      if (value instanceof Iterable<?> values) headers.add(name, values);
      else headers.add(name, value);
    });
    return headers;
  }

  @Override
  public String toString() {
    return "CorsConfig("
        + (anyOrigin ? "any origin" : origins)
        + ", credentials: "
        + credentials
        + ')';
  }
}
