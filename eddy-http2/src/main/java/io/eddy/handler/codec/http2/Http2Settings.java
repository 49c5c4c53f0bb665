package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2CodecUtil.*;
import static io.eddy.handler.codec.http2.Http2Error.FLOW_CONTROL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.FRAME_SIZE_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.collection.CharObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The values of a SETTINGS frame. A getter gives null for one that is absent, and a setter throws
 * {@link IllegalArgumentException} for one out of range. One thread at a time may use it.
 */
public final class Http2Settings extends CharObjectHashMap<Long> {
  static final int DEFAULT_CONCURRENT_STREAMS = 1000;

  public Http2Settings() {}

  /** The capacity makes no difference. */
  public Http2Settings(int initialCapacity) {}

  /** What a builder starts with: 1,000 concurrent streams, and 64 KiB of headers. */
  public static Http2Settings defaultSettings() {
    return new Http2Settings()
        .maxConcurrentStreams(DEFAULT_CONCURRENT_STREAMS)
        .maxHeaderListSize(DEFAULT_HEADER_LIST_SIZE);
  }

  @Override
  public @Nullable Long put(char key, Long value) {
    long least = key == SETTINGS_MAX_FRAME_SIZE ? MAX_FRAME_SIZE_LOWER_BOUND : 0;
    long most =
        switch (key) {
          case SETTINGS_ENABLE_PUSH, SETTINGS_ENABLE_CONNECT_PROTOCOL -> 1;
          case SETTINGS_INITIAL_WINDOW_SIZE -> MAX_INITIAL_WINDOW_SIZE;
          case SETTINGS_MAX_FRAME_SIZE -> MAX_FRAME_SIZE_UPPER_BOUND;
          default -> MAX_UNSIGNED_INT;
        };
    if (value < least || value > most)
      throw new IllegalArgumentException(
          "Setting %s: %d (expected: %d to %d)".formatted(keyToString(key), value, least, most));
    return super.put(key, value);
  }

  private Http2Settings with(char key, long value) {
    put(key, Long.valueOf(value));
    return this;
  }

  private @Nullable Boolean flag(char key) {
    Long value = get(key);
    return value == null ? null : value == 1;
  }

  public @Nullable Integer getIntValue(char key) {
    Long value = get(key);
    return value == null ? null : value.intValue();
  }

  public @Nullable Long headerTableSize() {
    return get(SETTINGS_HEADER_TABLE_SIZE);
  }

  public Http2Settings headerTableSize(long bytes) {
    return with(SETTINGS_HEADER_TABLE_SIZE, bytes);
  }

  public @Nullable Boolean pushEnabled() {
    return flag(SETTINGS_ENABLE_PUSH);
  }

  public Http2Settings pushEnabled(boolean enabled) {
    return with(SETTINGS_ENABLE_PUSH, enabled ? 1 : 0);
  }

  public @Nullable Long maxConcurrentStreams() {
    return get(SETTINGS_MAX_CONCURRENT_STREAMS);
  }

  public Http2Settings maxConcurrentStreams(long count) {
    return with(SETTINGS_MAX_CONCURRENT_STREAMS, count);
  }

  public @Nullable Integer initialWindowSize() {
    return getIntValue(SETTINGS_INITIAL_WINDOW_SIZE);
  }

  public Http2Settings initialWindowSize(int bytes) {
    return with(SETTINGS_INITIAL_WINDOW_SIZE, bytes);
  }

  public @Nullable Integer maxFrameSize() {
    return getIntValue(SETTINGS_MAX_FRAME_SIZE);
  }

  public Http2Settings maxFrameSize(int bytes) {
    return with(SETTINGS_MAX_FRAME_SIZE, bytes);
  }

  public @Nullable Long maxHeaderListSize() {
    return get(SETTINGS_MAX_HEADER_LIST_SIZE);
  }

  public Http2Settings maxHeaderListSize(long bytes) {
    return with(SETTINGS_MAX_HEADER_LIST_SIZE, bytes);
  }

  /** Whether a CONNECT may carry {@code :protocol}, as RFC 8441 defines for WebSocket. */
  public @Nullable Boolean connectProtocolEnabled() {
    return flag(SETTINGS_ENABLE_CONNECT_PROTOCOL);
  }

  public Http2Settings connectProtocolEnabled(boolean enabled) {
    return with(SETTINGS_ENABLE_CONNECT_PROTOCOL, enabled ? 1 : 0);
  }

  /** Replaces every value with those of the other. */
  public Http2Settings copyFrom(Http2Settings other) {
    if (other == this) return this;
    clear();
    putAll(other);
    return this;
  }

  void writeTo(ByteBuf payload) {
    forEach((key, value) -> payload.writeShort(key).writeInt(value.intValue()));
  }

  static Http2Settings parse(ByteBuf payload) throws Http2Exception {
    if (payload.readableBytes() % SETTING_ENTRY_LENGTH != 0)
      throw connectionError(FRAME_SIZE_ERROR, "SETTINGS end inside a setting");
    var settings = new Http2Settings();
    while (payload.isReadable()) {
      char key = payload.readChar();
      try {
        settings.with(key, payload.readUnsignedInt());
      } catch (IllegalArgumentException bad) {
        Http2Error error =
            key == SETTINGS_INITIAL_WINDOW_SIZE ? FLOW_CONTROL_ERROR : PROTOCOL_ERROR;
        throw connectionError(error, bad, bad.getMessage());
      }
    }
    return settings;
  }

  @Override
  protected String keyToString(char key) {
    return switch (key) {
      case SETTINGS_HEADER_TABLE_SIZE -> "HEADER_TABLE_SIZE";
      case SETTINGS_ENABLE_PUSH -> "ENABLE_PUSH";
      case SETTINGS_MAX_CONCURRENT_STREAMS -> "MAX_CONCURRENT_STREAMS";
      case SETTINGS_INITIAL_WINDOW_SIZE -> "INITIAL_WINDOW_SIZE";
      case SETTINGS_MAX_FRAME_SIZE -> "MAX_FRAME_SIZE";
      case SETTINGS_MAX_HEADER_LIST_SIZE -> "MAX_HEADER_LIST_SIZE";
      case SETTINGS_ENABLE_CONNECT_PROTOCOL -> "ENABLE_CONNECT_PROTOCOL";
      default -> "0x" + Integer.toHexString(key);
    };
  }
}
