package io.eddy.handler.codec.http.websocketx.extensions.compression;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parameters of RFC 7692 section 7.1. A window is {@link #ABSENT}, {@link #ANY} or 8 to 15. */
record DeflateParameters(
    boolean serverForgets, boolean clientForgets, int serverWindow, int clientWindow) {
  static final String NAME = "permessage-deflate";
  static final int MIN_WINDOW = 8;
  static final int MAX_WINDOW = 15;
  static final int ABSENT = 0;

  /** Named with no value, as only an offer's client window may be. */
  static final int ANY = -1;

  private static final String SERVER_FORGETS = "server_no_context_takeover";
  private static final String CLIENT_FORGETS = "client_no_context_takeover";
  private static final String SERVER_WINDOW = "server_max_window_bits";
  private static final String CLIENT_WINDOW = "client_max_window_bits";
  private static final Pattern BITS = Pattern.compile("[89]|1[0-5]");

  /** Null for another extension, or for a parameter that is unknown or malformed. */
  static @Nullable DeflateParameters of(WebSocketExtensionData data) {
    if (!data.name().equalsIgnoreCase(NAME)) return null;
    Map<String, Integer> found = new HashMap<>();
    for (var parameter : data.parameters().entrySet()) {
      String key = parameter.getKey().toLowerCase(Locale.ROOT);
      String value = parameter.getValue();
      boolean sound =
          switch (key) {
            case SERVER_FORGETS, CLIENT_FORGETS -> value == null;
            case SERVER_WINDOW -> value != null && BITS.matcher(value).matches();
            case CLIENT_WINDOW -> value == null || BITS.matcher(value).matches();
            default -> false;
          };
      if (!sound) return null;
      found.put(key, value == null ? ANY : Integer.parseInt(value));
    }
    return new DeflateParameters(
        found.containsKey(SERVER_FORGETS),
        found.containsKey(CLIENT_FORGETS),
        found.getOrDefault(SERVER_WINDOW, ABSENT),
        found.getOrDefault(CLIENT_WINDOW, ABSENT));
  }

  /** The bits that a window parameter allows. */
  static int bits(int window) {
    return window < MIN_WINDOW ? MAX_WINDOW : window;
  }

  WebSocketExtensionData toData() {
    Map<String, @Nullable String> parameters = new LinkedHashMap<>();
    if (serverForgets) parameters.put(SERVER_FORGETS, null);
    if (clientForgets) parameters.put(CLIENT_FORGETS, null);
    if (serverWindow != ABSENT) parameters.put(SERVER_WINDOW, Integer.toString(serverWindow));
    if (clientWindow != ABSENT)
      parameters.put(CLIENT_WINDOW, clientWindow == ANY ? null : Integer.toString(clientWindow));
    return new WebSocketExtensionData(NAME, parameters);
  }
}
