package io.eddy.handler.codec.http.websocketx.extensions;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code Sec-WebSocket-Extensions}. Any thread may call it. */
public final class WebSocketExtensionUtil {
  private WebSocketExtensionUtil() {}

  /**
   * The elements of the field, in order. A repeated parameter gets the value ",", which RFC 6455
   * allows to no parameter, so that an extension that checks its values refuses it.
   */
  public static List<WebSocketExtensionData> extractExtensions(String field) {
    List<WebSocketExtensionData> extensions = new ArrayList<>();
    // Even a quoted value must be a token, so no separator hides in one.
    for (String element : field.split(",", -1)) {
      String[] parts = element.split(";", -1);
      Map<String, @Nullable String> parameters = new LinkedHashMap<>();
      for (int i = 1; i < parts.length; i++) {
        String[] pair = parts[i].split("=", 2);
        String key = pair[0].trim();
        String value = pair.length == 1 ? null : unquoted(pair[1].trim());
        if (!key.isEmpty()) parameters.put(key, parameters.containsKey(key) ? "," : value);
      }
      if (!parts[0].isBlank())
        extensions.add(new WebSocketExtensionData(parts[0].trim(), parameters));
    }
    return extensions;
  }

  private static String unquoted(String value) {
    return value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")
        ? value.substring(1, value.length() - 1).replace("\\", "")
        : value;
  }

  static boolean namesWebSocket(HttpMessage message) {
    return message
        .headers()
        .containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
  }

  static List<WebSocketExtensionData> namedIn(HttpMessage message) {
    return extractExtensions(
        String.join(",", message.headers().getAll(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS)));
  }

  /** Adds to the field, and keeps what the program has put there. */
  static void name(HttpMessage message, Stream<WebSocketExtensionData> extensions) {
    HttpHeaders headers = message.headers();
    String field =
        Stream.concat(
                headers.getAll(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS).stream(),
                extensions.map(Object::toString))
            .collect(Collectors.joining(","));
    if (!field.isEmpty()) headers.set(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS, field);
  }

  /**
   * The first extension acts first on what is sent, so each goes nearer the socket than the last.
   */
  static void install(ChannelHandlerContext ctx, List<? extends WebSocketExtension> extensions) {
    for (WebSocketExtension extension : extensions) {
      ctx.pipeline().addAfter(ctx.name(), null, extension.newExtensionDecoder());
      ctx.pipeline().addAfter(ctx.name(), null, extension.newExtensionEncoder());
    }
  }

  static boolean fits(WebSocketExtension candidate, List<? extends WebSocketExtension> agreed) {
    return agreed.stream().noneMatch(each -> (each.rsv() & candidate.rsv()) != 0);
  }
}
