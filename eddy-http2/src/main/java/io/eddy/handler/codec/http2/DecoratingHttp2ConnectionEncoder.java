package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** Passes every call to another encoder. */
public class DecoratingHttp2ConnectionEncoder extends DecoratingHttp2FrameWriter
    implements Http2ConnectionEncoder, Http2SettingsReceivedConsumer {
  private final Http2ConnectionEncoder delegate;

  public DecoratingHttp2ConnectionEncoder(Http2ConnectionEncoder delegate) {
    super(delegate);
    this.delegate = delegate;
  }

  @Override
  public void lifecycleManager(Http2LifecycleManager manager) {
    delegate.lifecycleManager(manager);
  }

  @Override
  public Http2Connection connection() {
    return delegate.connection();
  }

  @Override
  public Http2RemoteFlowController flowController() {
    return delegate.flowController();
  }

  @Override
  public Http2FrameWriter frameWriter() {
    return delegate.frameWriter();
  }

  @Override
  public @Nullable Http2Settings pollSentSettings() {
    return delegate.pollSentSettings();
  }

  @Override
  public void remoteSettings(Http2Settings settings) throws Http2Exception {
    delegate.remoteSettings(settings);
  }

  @Override
  public void consumeReceivedSettings(Http2Settings settings) {
    if (!(delegate instanceof Http2SettingsReceivedConsumer consumer))
      throw new IllegalStateException(
          delegate.getClass().getName() + " is no Http2SettingsReceivedConsumer");
    consumer.consumeReceivedSettings(settings);
  }
}
