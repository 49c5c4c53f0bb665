package io.eddy.handler.codec.http.websocketx.extensions;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One element of {@code Sec-WebSocket-Extensions}. Immutable. */
public final class WebSocketExtensionData {
  private final String name;
  private final Map<String, @Nullable String> parameters;

  public WebSocketExtensionData(String name, Map<String, @Nullable String> parameters) {
    this.name = requireNonNull(name, "name");
    this.parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
  }

  public String name() {
    return name;
  }

  /** A parameter that has no value maps to null. */
  public Map<String, @Nullable String> parameters() {
    return parameters;
  }

  /** As it is written in the field. */
  @Override
  public String toString() {
    var text = new StringBuilder(name);
    parameters.forEach(
        (key, value) -> text.append(';').append(value == null ? key : key + '=' + value));
    return text.toString();
  }
}
