package io.eddy.handler.codec.http2;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.testkit.Await;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Notes what a stream or a connection reads, and checks that its data is the TestStream. */
@ChannelHandler.Sharable
class Seen extends ChannelInboundHandlerAdapter {
  /** All but data that ends nothing. */
  final List<String> events = new CopyOnWriteArrayList<>();

  final List<Throwable> failures = new CopyOnWriteArrayList<>();
  volatile Channel channel;
  private final AtomicLong received = new AtomicLong();
  private volatile boolean corrupt;

  long received() {
    assertThat(corrupt).as("bytes were lost, repeated or reordered").isFalse();
    return received.get();
  }

  boolean isClosed() {
    return events.contains("closed");
  }

  List<String> awaitClose() {
    Await.until("it has closed", this::isClosed);
    received();
    return events;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    channel = ctx.channel();
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    switch (message) {
      case Http2DataFrame data -> {
        byte[] bytes = ByteBufUtil.getBytes(data.content());
        if (!TestStream.matches(received.get(), bytes)) corrupt = true;
        received.addAndGet(bytes.length);
        if (data.isEndStream()) events.add("end after " + received);
      }
      case Http2HeadersFrame head ->
          events.add(RawPeer.text(head.headers()) + (head.isEndStream() ? " end" : ""));
      case Http2PushPromiseFrame push -> events.add("promise " + push.http2Headers().path());
      case Http2PingFrame ping -> events.add((ping.ack() ? "pong " : "ping ") + ping.content());
      case Http2GoAwayFrame goAway ->
          events.add("goaway " + Http2Error.valueOf(goAway.errorCode()));
      case Http2ResetFrame reset -> events.add("reset " + Http2Error.valueOf(reset.errorCode()));
      case Http2Frame frame -> events.add(frame.name());
      default -> events.add(message.getClass().getSimpleName());
    }
    ReferenceCountUtil.release(message);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    if (event instanceof Http2Frame) channelRead(ctx, event);
    else ReferenceCountUtil.release(event);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    failures.add(cause);
    events.add(cause instanceof Http2Exception error ? "error " + error.error() : cause.toString());
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    events.add("closed");
  }
}
