package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes every call to another decoder. */
public class DecoratingHttp2ConnectionDecoder implements Http2ConnectionDecoder {
  private final Http2ConnectionDecoder delegate;

  public DecoratingHttp2ConnectionDecoder(Http2ConnectionDecoder delegate) {
    this.delegate = requireNonNull(delegate, "delegate");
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
  public Http2LocalFlowController flowController() {
    return delegate.flowController();
  }

  @Override
  public void frameListener(Http2FrameListener listener) {
    delegate.frameListener(listener);
  }

  @Override
  public @Nullable Http2FrameListener frameListener() {
    return delegate.frameListener();
  }

  @Override
  public void decodeFrame(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Http2Exception {
    delegate.decodeFrame(ctx, in, out);
  }

  @Override
  public Http2Settings localSettings() {
    return delegate.localSettings();
  }

  @Override
  public boolean prefaceReceived() {
    return delegate.prefaceReceived();
  }

  @Override
  public void close() {
    delegate.close();
  }
}
