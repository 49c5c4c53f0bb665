package io.eddy.handler.codec.http.websocketx;

/** A server speaks only RFC 6455. A client also speaks the two drafts that have the same frames. */
public enum WebSocketVersion {
  UNKNOWN(""),
  /** Not spoken. */
  V00("0"),
  V07("7"),
  V08("8"),
  /** RFC 6455. */
  V13("13");

  private final String number;

  WebSocketVersion(String number) {
    this.number = number;
  }

  public String toHttpHeaderValue() {
    if (this == UNKNOWN) throw new IllegalStateException("An unknown version has no number");
    return number;
  }
}
