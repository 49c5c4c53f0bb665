package io.eddy.handler.codec.http.multipart;

import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value such as {@code form-data; name="a"}. The token and the names are in lower case. */
record HeaderValue(String token, Map<String, String> parameters) {
  static HeaderValue parse(String text) {
    int at = find(text, 0, ";");
    String token = lowerCase(text.substring(0, at));
    Map<String, String> parameters = new HashMap<>();
    while (at < text.length()) {
      int equals = find(text, at + 1, ";=");
      String name = lowerCase(text.substring(at + 1, equals));
      at = equals;
      if (!text.startsWith("=", equals)) continue;
      int start = skipSpace(text, equals + 1);
      boolean quoted = text.startsWith("\"", start);
      int end = quoted ? closingQuote(text, start + 1) : find(text, start, ";");
      parameters.putIfAbsent(
          name,
          quoted
              ? text.substring(start + 1, end).replace("\\\"", "\"")
              : text.substring(start, end).trim());
      at = find(text, end, ";");
    }
    return new HeaderValue(token, parameters);
  }

  /**
   * Some clients put a backslash before a quote, while browsers send backslashes as they are. So a
   * quote that ends the whole value closes it, whatever is before it.
   */
  private static int closingQuote(String text, int from) {
    for (int at = from; at < text.length(); at++) {
      if (text.charAt(at) == '"' && (text.charAt(at - 1) != '\\' || at == text.length() - 1))
        return at;
    }
    return text.length();
  }

  private static int find(String text, int from, String wanted) {
    int at = from;
    while (at < text.length() && wanted.indexOf(text.charAt(at)) < 0) at++;
    return at;
  }

  private static int skipSpace(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) <= ' ') at++;
    return at;
  }

  private static String lowerCase(String text) {
    return text.trim().toLowerCase(Locale.ROOT);
  }

  @Nullable String get(String name) {
    return parameters.get(name);
  }

  /** Prefers the {@code name*=charset'language'escapes} form of RFC 8187. */
  @Nullable String text(String name) {
    String extended = get(name + '*');
    if (extended == null) return get(name);
    String[] pieces = extended.split("'", 3);
    if (pieces.length < 3) throw new IllegalArgumentException(name + "* names no charset");
    return URLDecoder.decode(pieces[2].replace("+", "%2B"), Charset.forName(pieces[0]));
  }
}
