package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import java.io.Closeable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads frames, holds them to the streams' states, and passes the good ones to a listener. */
public interface Http2ConnectionDecoder extends Closeable {
  /** Sets what closes streams and handles errors. The handler calls this as it joins a pipeline. */
  void lifecycleManager(Http2LifecycleManager manager);

  Http2Connection connection();

  Http2LocalFlowController flowController();

  /** Sets the listener that gets each frame. There must be one before any is read. */
  void frameListener(Http2FrameListener listener);

  @Nullable Http2FrameListener frameListener();

  /** Consumes the whole frames of {@code in}. It adds nothing to {@code out}. */
  void decodeFrame(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Http2Exception;

  /** This end's settings, as far as the peer has acknowledged them. */
  Http2Settings localSettings();

  /** Whether the peer's first SETTINGS have come. */
  boolean prefaceReceived();

  @Override
  void close();
}
