package io.eddy.handler.codec.http.websocketx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the two sides share when they open and close a connection. */
final class Handshakes {
  static final int KEY_BYTES = 16;
  static final String GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

  private Handshakes() {}

  static String acceptanceOf(String key) {
    try {
      return Base64.getEncoder()
          .encodeToString(
              MessageDigest.getInstance("SHA-1").digest((key + GUID).getBytes(ISO_8859_1)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError("Every JDK has SHA-1", impossible);
    }
  }

  static boolean namesUpgrade(HttpHeaders headers) {
    return headers.containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)
        && headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true);
  }

  static List<String> split(@Nullable String list) {
    return list == null
        ? List.of()
        : Stream.of(list.split(",", -1)).map(String::trim).filter(each -> !each.isEmpty()).toList();
  }

  static WebSocketDecoderConfig.Builder decoderConfig(
      boolean allowExtensions, int maxPayload, boolean allowMaskMismatch) {
    return WebSocketDecoderConfig.newBuilder()
        .allowExtensions(allowExtensions)
        .maxFramePayloadLength(maxPayload)
        .allowMaskMismatch(allowMaskMismatch);
  }

  /**
   * The name of the HTTP decoder. A frame codec goes right behind it, to get the bytes it leaves.
   */
  static String decoderName(
      ChannelPipeline pipeline,
      Class<? extends ChannelHandler> codec,
      Class<? extends ChannelHandler> decoder) {
    ChannelHandlerContext http = pipeline.context(codec);
    if (http == null) http = pipeline.context(decoder);
    if (http == null)
      throw new IllegalStateException(
          "The pipeline has no " + codec.getSimpleName() + " or " + decoder.getSimpleName());
    return http.name();
  }

  static void remove(ChannelPipeline pipeline, List<Class<? extends ChannelHandler>> types) {
    for (var type : types) {
      if (pipeline.get(type) != null) pipeline.remove(type);
    }
  }

  /** Tells the peer why, and closes without waiting for its answer. */
  static void abort(Channel channel, WebSocketCloseStatus status, @Nullable String reason) {
    if (!channel.isActive()) return;
    channel.writeAndFlush(new CloseWebSocketFrame(status, reason), unreported(channel));
    channel.close();
  }

  /** For a close frame that need not arrive: one may have gone already, or the peer may have. */
  static ChannelPromise unreported(Channel channel) {
    return channel.newPromise().addListener(_ -> {});
  }
}
