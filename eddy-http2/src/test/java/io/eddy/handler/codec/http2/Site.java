package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static io.eddy.handler.codec.http2.RawPeer.parse;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.HttpServerUpgradeHandler;
import io.eddy.handler.ssl.ApplicationProtocolConfig;
import io.eddy.handler.ssl.ApplicationProtocolNegotiationHandler;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.TestStream;
import java.util.function.Consumer;

/**
 * The server that peers are tested against. {@code /echo} and CONNECT send the body and trailers
 * back; any other path is answered when the request has ended. An {@code x-large} is mirrored.
 */
final class Site extends SimpleChannelInboundHandler<Http2StreamFrame> {
  private Http2Headers request;
  private boolean echoes;

  static void install(Channel connection) {
    connection
        .pipeline()
        .addLast(Http2FrameCodecBuilder.forServer().build(), multiplexer(), new Seen());
  }

  private static Http2MultiplexHandler multiplexer() {
    return new Http2MultiplexHandler(
        ChannelInitializer.of(stream -> stream.pipeline().addLast(new Site())));
  }

  /** Prior knowledge and the h2c upgrade on one port. */
  static void installCleartext(Channel connection) {
    var http1 = new HttpServerCodec();
    var upgrade =
        new HttpServerUpgradeHandler(
            http1,
            _ ->
                new Http2ServerUpgradeCodec(
                    Http2FrameCodecBuilder.forServer().build(), multiplexer(), new Seen()),
            8 << 20);
    connection
        .pipeline()
        .addLast(
            new CleartextHttp2ServerUpgradeHandler(
                http1, upgrade, ChannelInitializer.of(Site::install)));
  }

  static ApplicationProtocolConfig alpn() {
    return new ApplicationProtocolConfig(
        ApplicationProtocolConfig.Protocol.ALPN,
        ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
        ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
        "h2");
  }

  static ChannelInitializer.Setup<Channel> overTls(SelfSignedCertificate identity)
      throws Exception {
    SslContext tls =
        SslContextBuilder.forServer(identity.key(), identity.cert())
            .applicationProtocolConfig(alpn())
            .build();
    return connection ->
        connection.pipeline().addLast(tls.newHandler(connection.alloc()), onH2(Site::install));
  }

  static ChannelHandler onH2(Consumer<Channel> setup) {
    return new ApplicationProtocolNegotiationHandler("http/1.1") {
      @Override
      protected void configurePipeline(ChannelHandlerContext ctx, String protocol) {
        if (protocol.equals("h2")) setup.accept(ctx.channel());
        else ctx.close();
      }
    };
  }

  @Override
  protected void channelRead0(ChannelHandlerContext ctx, Http2StreamFrame frame) {
    if (frame instanceof Http2DataFrame data) {
      if (echoes)
        ctx.writeAndFlush(new DefaultHttp2DataFrame(data.content().retain(), data.isEndStream()));
      else if (data.isEndStream()) answer(ctx);
    } else if (frame instanceof Http2HeadersFrame head) {
      if (request == null) begin(ctx, head);
      else if (echoes) ctx.writeAndFlush(new DefaultHttp2HeadersFrame(head.headers(), true));
      if (!echoes && head.isEndStream()) answer(ctx);
    }
  }

  private void begin(ChannelHandlerContext ctx, Http2HeadersFrame head) {
    request = head.headers();
    echoes = request.path() == null || request.path().toString().equals("/echo");
    if (request.contains("expect")) ctx.writeAndFlush(head(":status=100", false));
    if (echoes) ctx.writeAndFlush(new DefaultHttp2HeadersFrame(ok(), head.isEndStream()));
  }

  private Http2Headers ok() {
    Http2Headers response = parse(":status=200");
    if (request.contains("x-large")) response.add("x-large", request.get("x-large"));
    return response;
  }

  private void answer(ChannelHandlerContext ctx) {
    String path = request.path().toString();
    if (path.equals("/hints")) ctx.write(head(":status=103|link=</a.css>", false));
    if (path.equals("/push")) push(ctx);
    int padding = path.equals("/padded") ? 200 : 0;
    boolean hasTrailers = path.equals("/trailers");
    ctx.write(new DefaultHttp2HeadersFrame(ok(), false, padding));
    ByteBuf content =
        path.startsWith("/bytes/")
            ? TestStream.buffer(0, Integer.parseInt(path.substring("/bytes/".length())))
            : Unpooled.copiedBuffer("Hello, HTTP/2", UTF_8);
    ctx.write(new DefaultHttp2DataFrame(content, !hasTrailers, padding));
    if (hasTrailers) ctx.write(head("x-sum=13", true));
    ctx.flush();
  }

  private void push(ChannelHandlerContext ctx) {
    Http2StreamChannel pushed =
        new Http2StreamChannelBootstrap(ctx.channel().parent()).open().getNow();
    var promise =
        new DefaultHttp2PushPromiseFrame(
            parse(":method=GET|:path=/pushed")
                .scheme(request.scheme())
                .authority(request.authority()));
    ctx.write(promise.pushStream(pushed.stream()));
    pushed.write(head(":status=200", false));
    pushed.writeAndFlush(body(0, 100_000, true));
  }
}
