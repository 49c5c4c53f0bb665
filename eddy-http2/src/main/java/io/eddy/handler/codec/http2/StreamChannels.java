package io.eddy.handler.codec.http2;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Flow;
import io.eddy.util.concurrent.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection's open stream channels, and their way to its codec. The loop owns it. */
final class StreamChannels {
  private static final long STALL_CHECK_MILLIS = 100;

  final ChannelHandlerContext ctx;
  private final Http2FrameCodec codec;
  private final List<StreamChannel> read = new ArrayList<>();
  private @Nullable StreamChannel newest;
  private @Nullable Future<?> stallCheck;

  /** The connection is reading, and flushes when it has finished. */
  private boolean reading;

  StreamChannels(ChannelHandlerContext ctx, Http2FrameCodec codec) {
    this.ctx = ctx;
    this.codec = codec;
  }

  boolean isServer() {
    return codec.connection().isServer();
  }

  /** Makes a channel, which the caller sets up and then registers. */
  StreamChannel add(CodecStream stream) {
    var channel = new StreamChannel(this, stream);
    channel.next = newest;
    if (newest != null) newest.previous = channel;
    newest = channel;
    return channel;
  }

  void remove(StreamChannel channel) {
    if (channel.previous != null) channel.previous.next = channel.next;
    else if (newest == channel) newest = channel.next;
    if (channel.next != null) channel.next.previous = channel.previous;
    channel.previous = channel.next = null;
  }

  /** Oldest first, over a copy. */
  void forEach(Consumer<StreamChannel> action) {
    List<StreamChannel> all = new ArrayList<>();
    for (StreamChannel channel = newest; channel != null; channel = channel.next) all.add(channel);
    all.reversed().forEach(action);
  }

  // Reading

  void frameRead(StreamChannel channel, Http2StreamFrame frame) {
    reading = true;
    if (!channel.owesReadComplete) read.add(channel);
    channel.owesReadComplete = true;
    channel.frameRead(frame);
  }

  /** All the streams' replies then leave in one send. */
  void readComplete() {
    if (!reading) return;
    Flow flow = Flow.of(ctx.channel());
    flow.beginBatch();
    try {
      for (int i = 0; i < read.size(); i++) {
        read.get(i).owesReadComplete = false;
        read.get(i).endRead();
      }
    } finally {
      flow.endBatch();
      read.clear();
      reading = false;
    }
    ctx.flush();
  }

  void consume(int streamId, int bytes) {
    try {
      if (codec.consume(streamId, bytes)) flush();
    } catch (Http2Exception failure) {
      ctx.pipeline().fireExceptionCaught(failure);
    }
  }

  // Writing

  void write(Http2StreamFrame frame, ChannelPromise promise) {
    ctx.write(frame, promise);
    if (stallCheck == null && !promise.isDone())
      stallCheck = ctx.executor().schedule(this::checkForStalls, STALL_CHECK_MILLIS, MILLISECONDS);
  }

  void flush() {
    if (!reading) ctx.flush();
  }

  private void checkForStalls() {
    stallCheck = null;
    forEach(StreamChannel::watchForStall);
  }

  /** The connection has closed. A channel stays open for as long as it has frames to be read. */
  void end() {
    readComplete();
    forEach(StreamChannel::onStreamClosed);
  }
}
