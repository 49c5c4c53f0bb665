package io.eddy.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.HttpServerKeepAliveHandler;
import io.eddy.handler.codec.http2.Http2FrameCodecBuilder;
import io.eddy.handler.codec.http2.Http2MultiplexHandler;
import io.eddy.handler.codec.http2.Http2Settings;
import io.eddy.handler.codec.http2.Http2StreamFrameToHttpObjectCodec;
import io.eddy.handler.ssl.ApplicationProtocolConfig;
import io.eddy.handler.ssl.ApplicationProtocolNames;
import io.eddy.handler.ssl.ApplicationProtocolNegotiationHandler;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.stream.ChunkedWriteHandler;
import io.eddy.handler.timeout.IdleStateEvent;
import io.eddy.handler.timeout.IdleStateHandler;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds out which HTTP a client of {@code serve} speaks, and builds the pipelines for it. */
final class Protocols {
  static final ApplicationProtocolConfig ALPN =
      new ApplicationProtocolConfig(
          ApplicationProtocolConfig.Protocol.ALPN,
          ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
          ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
          ApplicationProtocolNames.HTTP_2,
          ApplicationProtocolNames.HTTP_1_1);

  /** Each stream may hold a file open. */
  private static final int MAX_STREAMS = 100;

  private static final int MAX_REQUEST_BODY = 64 << 10;

  private final VirtualThreadEventExecutorGroup disk = new VirtualThreadEventExecutorGroup();
  private final Site site;
  private final @Nullable SslContext tls;
  private final Duration patience;

  Protocols(Site site, @Nullable SslContext tls, Duration patience) {
    this.site = site;
    this.tls = tls;
    this.patience = patience;
  }

  void welcome(Channel channel) {
    if (tls != null) channel.pipeline().addLast(tls.newHandler(channel.alloc()));
    channel.pipeline().addLast(outputWatch(), tls != null ? new ByAlpn() : new ByFirstBytes());
  }

  /** Only output counts, so that a trickle of input cannot hold a channel open. */
  private IdleStateHandler outputWatch() {
    return new IdleStateHandler(true, 0, patience.toMillis(), 0, MILLISECONDS);
  }

  private void speakHttp1(ChannelPipeline pipeline) {
    pipeline.addLast(new HttpServerCodec(), new HttpServerKeepAliveHandler());
    serveFiles(pipeline, tls == null);
  }

  private void speakHttp2(ChannelPipeline pipeline) {
    pipeline.channel().setOption(ChannelOption.ALLOW_HALF_CLOSURE, false);
    pipeline.remove(IdleStateHandler.class); // Answers to pings would count as output.
    var connection = new StreamsWatch(pipeline.channel(), patience);
    pipeline.addLast(
        Http2FrameCodecBuilder.forServer()
            .initialSettings(Http2Settings.defaultSettings().maxConcurrentStreams(MAX_STREAMS))
            .build(),
        new Http2MultiplexHandler(
            ChannelInitializer.of(stream -> {
              connection.watch(stream);
              stream
                  .pipeline()
                  .addLast(
                      outputWatch(),
                      new Http2StreamFrameToHttpObjectCodec(true),
                      new StreamRules());
              serveFiles(stream.pipeline(), false);
            })),
        connection);
  }

  private void serveFiles(ChannelPipeline pipeline, boolean zeroCopy) {
    pipeline.addLast(new HttpObjectAggregator(MAX_REQUEST_BODY));
    EventExecutor reader = disk.next();
    if (!zeroCopy) pipeline.addLast(reader, new ChunkedWriteHandler());
    pipeline.addLast(reader, new FileHandler(site, zeroCopy));
  }

  private final class ByAlpn extends ApplicationProtocolNegotiationHandler {
    ByAlpn() {
      super(ApplicationProtocolNames.HTTP_1_1);
    }

    @Override
    protected void configurePipeline(ChannelHandlerContext ctx, String protocol) {
      if (protocol.equals(ApplicationProtocolNames.HTTP_2)) speakHttp2(ctx.pipeline());
      else speakHttp1(ctx.pipeline());
    }

    @Override
    protected void handshakeFailure(ChannelHandlerContext ctx, Throwable cause) {
      ctx.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      FileHandler.closeAfter(ctx, cause);
    }
  }

  /** HTTP/2 starts with a method that is reserved for the purpose (RFC 9113 section 3.4). */
  private final class ByFirstBytes extends ByteToMessageDecoder {
    private static final String PREFACE = "PRI ";

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
      String start =
          in.toString(in.readerIndex(), Math.min(in.readableBytes(), PREFACE.length()), ISO_8859_1);
      if (start.equals(PREFACE)) speakHttp2(ctx.pipeline());
      else if (PREFACE.startsWith(start)) return;
      else speakHttp1(ctx.pipeline());
      ctx.pipeline().remove(this);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
      if (event instanceof IdleStateEvent || event instanceof ChannelInputShutdownEvent)
        ctx.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      FileHandler.closeAfter(ctx, cause);
    }
  }
}
