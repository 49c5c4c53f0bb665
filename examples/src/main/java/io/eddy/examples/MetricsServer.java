package io.eddy.examples;

import static io.eddy.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.eddy.handler.codec.http.HttpResponseStatus.OK;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.HttpServerKeepAliveHandler;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.QueryStringDecoder;
import io.eddy.micrometer.EddyMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.SocketAddress;

/** An echo server on one port, and its meters for Prometheus at {@code /metrics} on another. */
public final class MetricsServer extends SimpleChannelInboundHandler<FullHttpRequest> {
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";
  private static final int MAX_BODY = 1024;

  private final PrometheusMeterRegistry registry;

  private MetricsServer(PrometheusMeterRegistry registry) {
    this.registry = registry;
  }

  public static void main(String[] arguments) throws InterruptedException {
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    // On a loop of their own, the meters answer even while the server's loops are blocked.
    try (var metrics = new EddyMetrics();
        EventLoopGroup admin = EventLoopGroup.create(1)) {
      metrics.bindTo(registry);
      Channel listener =
          start(admin, Launch.address(arguments, 1, 9464), registry).sync().channel();
      System.out.println("Serving /metrics on " + listener.localAddress());
      EchoServer.main(arguments);
    }
  }

  static ChannelFuture start(
      EventLoopGroup group, SocketAddress address, PrometheusMeterRegistry registry) {
    return new ServerBootstrap()
        .group(group)
        .childHandler(channel ->
            channel
                .pipeline()
                .addLast(
                    new HttpServerCodec(),
                    new HttpServerKeepAliveHandler(),
                    new HttpObjectAggregator(MAX_BODY),
                    new MetricsServer(registry)))
        .bind(address);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext ctx, FullHttpRequest request) {
    if (request.decoderResult().isFailure()) {
      ctx.close(); // The codec answers it first.
      return;
    }
    boolean found = new QueryStringDecoder(request.uri()).rawPath().equals("/metrics");
    byte[] text = (found ? registry.scrape(PROMETHEUS_TEXT) : "Try /metrics\n").getBytes(UTF_8);
    var response =
        new DefaultFullHttpResponse(HTTP_1_1, found ? OK : NOT_FOUND, Unpooled.wrappedBuffer(text));
    response.headers().set(HttpHeaderNames.CONTENT_TYPE, PROMETHEUS_TEXT);
    HttpUtil.setContentLength(response, text.length);
    ctx.writeAndFlush(response);
  }
}
