package io.eddy.handler.codec.http.websocketx;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why a connection closed. Two are equal if their codes are. Immutable. */
public final class WebSocketCloseStatus implements Comparable<WebSocketCloseStatus> {
  private static final Map<Integer, WebSocketCloseStatus> STANDARD = new HashMap<>();

  public static final WebSocketCloseStatus NORMAL_CLOSURE = standard(1000, "Bye");
  public static final WebSocketCloseStatus ENDPOINT_UNAVAILABLE =
      standard(1001, "Endpoint unavailable");
  public static final WebSocketCloseStatus PROTOCOL_ERROR = standard(1002, "Protocol error");
  public static final WebSocketCloseStatus INVALID_MESSAGE_TYPE =
      standard(1003, "Invalid message type");
  public static final WebSocketCloseStatus INVALID_PAYLOAD_DATA =
      standard(1007, "Invalid payload data");
  public static final WebSocketCloseStatus POLICY_VIOLATION = standard(1008, "Policy violation");
  public static final WebSocketCloseStatus MESSAGE_TOO_BIG = standard(1009, "Message too big");
  public static final WebSocketCloseStatus MANDATORY_EXTENSION =
      standard(1010, "Mandatory extension");
  public static final WebSocketCloseStatus INTERNAL_SERVER_ERROR =
      standard(1011, "Internal server error");
  public static final WebSocketCloseStatus SERVICE_RESTART = standard(1012, "Service Restart");
  public static final WebSocketCloseStatus TRY_AGAIN_LATER = standard(1013, "Try Again Later");
  public static final WebSocketCloseStatus BAD_GATEWAY = standard(1014, "Bad Gateway");
  public static final WebSocketCloseStatus EMPTY = standard(1005, "Empty");
  public static final WebSocketCloseStatus ABNORMAL_CLOSURE = standard(1006, "Abnormal closure");
  public static final WebSocketCloseStatus TLS_HANDSHAKE_FAILED =
      standard(1015, "TLS handshake failed");

  private final int code;
  private final String reasonText;

  public WebSocketCloseStatus(int code, String reasonText) {
    this(code, reasonText, true);
  }

  public WebSocketCloseStatus(int code, String reasonText, boolean validate) {
    this.code = validate ? valid(code) : code;
    this.reasonText = requireNonNull(reasonText, "reasonText");
  }

  private static WebSocketCloseStatus standard(int code, String reasonText) {
    var status = new WebSocketCloseStatus(code, reasonText, false);
    STANDARD.put(code, status);
    return status;
  }

  public static WebSocketCloseStatus valueOf(int code) {
    WebSocketCloseStatus known = STANDARD.get(code);
    return known != null ? known : new WebSocketCloseStatus(code, "Close status #" + code);
  }

  /** Whether a close frame may be made with the code. A negative one stands for none. */
  public static boolean isValidStatusCode(int code) {
    return code < 0
        || (code >= 1000 && code <= 1003)
        || (code >= 1007 && code <= 1014)
        || (code >= 3000 && code <= 0xffff);
  }

  static int valid(int code) {
    if (isValidStatusCode(code)) return code;
    throw new IllegalArgumentException(
        "The close code "
            + code
            + " cannot be sent; use 1000 to 1003, 1007 to 1014 or 3000 to 65535");
  }

  public int code() {
    return code;
  }

  public String reasonText() {
    return reasonText;
  }

  @Override
  public int compareTo(WebSocketCloseStatus other) {
    return code - other.code;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WebSocketCloseStatus that && code == that.code;
  }

  @Override
  public int hashCode() {
    return code;
  }

  @Override
  public String toString() {
    return code + " " + reasonText;
  }
}
