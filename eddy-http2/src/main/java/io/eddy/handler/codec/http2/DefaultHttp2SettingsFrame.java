package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An {@link Http2SettingsFrame}. */
public class DefaultHttp2SettingsFrame implements Http2SettingsFrame {
  private final Http2Settings settings;

  public DefaultHttp2SettingsFrame(Http2Settings settings) {
    this.settings = requireNonNull(settings, "settings");
  }

  @Override
  public String name() {
    return "SETTINGS";
  }

  @Override
  public Http2Settings settings() {
    return settings;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttp2SettingsFrame that && settings.equals(that.settings);
  }

  @Override
  public int hashCode() {
    return settings.hashCode();
  }

  @Override
  public String toString() {
    return "DefaultHttp2SettingsFrame(settings=%s)".formatted(settings);
  }
}
