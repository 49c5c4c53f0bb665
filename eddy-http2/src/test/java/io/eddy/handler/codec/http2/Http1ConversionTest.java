package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.DecoderResult;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.DefaultHttpResponse;
import io.eddy.handler.codec.http.DefaultLastHttpContent;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpChunkedInput;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpObjectAggregator;
import io.eddy.handler.codec.http.HttpRequestEncoder;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.stream.ChunkedStream;
import io.eddy.handler.stream.ChunkedWriteHandler;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stream handlers that were written for HTTP/1.1. */
class Http1ConversionTest extends OnEmbeddedChannel {
  /** Stands for a connection to an HTTP/1.1 server, to which every request is sent on. */
  private final EmbeddedChannel origin = new EmbeddedChannel(new HttpRequestEncoder());

  private Channel stream;

  @BeforeEach
  void startGateway() {
    serve(
        Http2FrameCodecBuilder.forServer(),
        fresh -> {
          stream = fresh;
          fresh
              .pipeline()
              .addLast(
                  new Http2StreamFrameToHttpObjectCodec(true),
                  new Seen() {
                    @Override
                    public void channelRead(ChannelHandlerContext ctx, Object message) {
                      if (message instanceof HttpObject) origin.writeOutbound(message);
                    }
                  });
        });
  }

  private String sentOn() {
    var text = new StringBuilder();
    for (ByteBuf part; (part = origin.readOutbound()) != null; part.release())
      text.append(part.toString(ISO_8859_1));
    return text.toString().replaceAll("x-http2-[^\r]*\r\n", "").replace("\r\n", "|");
  }

  private void data(String text, boolean isLast) {
    peer.send(RawPeer.DATA, isLast ? RawPeer.END_STREAM : 0, 1, text.getBytes(UTF_8));
  }

  @Test
  void aBodyWithoutALengthIsChunked() {
    peer.headers(1, GET, false);
    data("", false);
    data("GET /admin HTTP/1.1", false);
    peer.headers(1, "a=b|content-length=5", true);
    assertThat(sentOn())
        .isEqualTo(
            "GET / HTTP/1.1|host: a.test|transfer-encoding: chunked||13|GET /admin HTTP/1.1|0|a: b||");
  }

  @Test
  void aBodyPastItsLengthIsNotSentOn() {
    peer.headers(1, POST + "|content-length=0", false);
    data("GET /admin HTTP/1.1\r\n\r\n", true);
    assertThat(sentOn()).isEqualTo("POST / HTTP/1.1|host: a.test|content-length: 0||");
    assertThat(peer.drain()).containsExactly("RESET 1 PROTOCOL_ERROR");
  }

  @Test
  void aResetBodyNeverLooksWhole() {
    peer.headers(1, POST, false);
    data("a", false);
    peer.reset(1);
    assertThat(sentOn()).endsWith("||1|a|");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5, 5", "05", " 5", "5\t"})
  void aLengthIsSentOnAsHttp1ReadsIt(String length) {
    peer.headers(1, POST + "|content-length=" + length, false);
    data("hello", true);
    assertThat(sentOn()).matches("POST / HTTP/1.1\\|host: a.test\\|content-length: 0?5\\|\\|hello");
  }

  @Test
  void theAuthorityReplacesTheHostAndCookiesAreJoined() {
    peer.headers(1, GET + "\u00c3\u00a9|host=evil.test|cookie=a=1|cookie=b=2|te=trailers", true);
    assertThat(sentOn())
        .isEqualTo("GET /%C3%A9 HTTP/1.1|host: a.test|te: trailers|cookie: a=1; b=2||");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        GET + " HTTP/1.1",
        GET + "a\tb",
        ":method=GET|:scheme=http|:path=/|host=a|host=b",
        ":method=CONNECT|:authority=a b",
        ":method=CONNECT|:authority="
      })
  void aHeadThatHttp1CannotExpressResetsTheStream(String fields) {
    byte[] head = RawPeer.frame(RawPeer.HEADERS, RawPeer.END_HEADERS, 1, RawPeer.block(fields));
    byte[] body = RawPeer.frame(RawPeer.DATA, RawPeer.END_STREAM, 1, new byte[5]);
    peer.heardOf(1)
        .write(ByteBuffer.allocate(head.length + body.length).put(head).put(body).array());
    assertThat(peer.drain()).containsExactly("RESET 1 PROTOCOL_ERROR");
    assertThat(sentOn()).isEmpty();
  }

  @Test
  void norDoesItsBodyFollowWhenItWasWaitingToBeRead() {
    var seen = new Seen();
    serve(
        Http2FrameCodecBuilder.forServer(),
        fresh -> {
          fresh.config().setAutoRead(false);
          fresh.pipeline().addLast(new Http2StreamFrameToHttpObjectCodec(true), seen);
        });
    peer.headers(1, POST + " x", false).data(1, 0, 5, false).data(1, 5, 5, true);
    seen.channel.config().setAutoRead(true);
    assertThat(peer.drain()).containsExactly("RESET 1 PROTOCOL_ERROR");
    assertThat(seen.events).containsExactly("error PROTOCOL_ERROR", "closed");
  }

  @Test
  void aResponseLosesWhatIsAboutOneConnection() {
    peer.headers(1, GET, true);
    sentOn();
    var response = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    response
        .headers()
        .add("Connection", "keep-alive, X-Hop")
        .add("X-Hop", "1")
        .add("Keep-Alive", "1")
        .add("Transfer-Encoding", "chunked")
        .add("X-Kept", "1");
    var last = new DefaultLastHttpContent(TestStream.buffer(0, 5));
    last.trailingHeaders().add("X-Sum", "5");
    stream.write(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
    stream.write(response);
    stream.writeAndFlush(last);
    assertThat(peer.drain())
        .containsExactly(
            "HEADERS 1 :status=100",
            "HEADERS 1 :status=200|x-kept=1",
            "DATA 1 5",
            "HEADERS 1 x-sum=5 end");
  }

  @Test
  void aContentThatFailedToDecodeResetsTheStream() {
    peer.headers(1, GET, true);
    sentOn();
    var cut = new DefaultLastHttpContent(TestStream.buffer(0, 5));
    cut.setDecoderResult(DecoderResult.failure(new IOException("cut short")));
    stream.write(new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK));
    stream.writeAndFlush(cut);
    assertThat(peer.drain()).containsExactly("HEADERS 1 :status=200", "RESET 1 INTERNAL_ERROR");
  }

  @Test
  void theAggregatorAnswersAnExpectationAndRefusesALargeBody() {
    var seen = new ArrayList<String>();
    serve(
        Http2FrameCodecBuilder.forServer(),
        fresh ->
            fresh
                .pipeline()
                .addLast(
                    new Http2StreamFrameToHttpObjectCodec(true),
                    new HttpObjectAggregator(100),
                    new SimpleChannelInboundHandler<FullHttpRequest>() {
                      @Override
                      protected void channelRead0(
                          ChannelHandlerContext ctx, FullHttpRequest request) {
                        ctx.writeAndFlush(
                            new DefaultFullHttpResponse(
                                HttpVersion.HTTP_1_1,
                                HttpResponseStatus.OK,
                                request.content().retain()));
                        seen.add(request.headers().get("content-length"));
                      }
                    }));
    assertThat(peer.headers(1, POST + "|expect=100-continue", false).drain())
        .containsExactly("HEADERS 1 :status=100");
    assertThat(peer.data(1, 0, 50, false).data(1, 50, 50, true).drain())
        .containsExactly("HEADERS 1 :status=200", "DATA 1 100 end");
    assertThat(peer.headers(3, POST, false).data(3, 0, 101, false).next().text())
        .startsWith("HEADERS 3 :status=413");
    assertThat(seen).containsExactly("100");
  }

  @Test
  void aClientWritesAChunkedInputAndReadsAWholeResponse() {
    connect();
    Seen response = client.send();
    var bodies = new ArrayList<byte[]>();
    response
        .channel
        .pipeline()
        .addFirst(
            new Http2StreamFrameToHttpObjectCodec(false),
            new ChunkedWriteHandler(),
            new HttpObjectAggregator(1 << 20),
            new SimpleChannelInboundHandler<FullHttpResponse>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, FullHttpResponse whole) {
                bodies.add(ByteBufUtil.getBytes(whole.content()));
              }
            });
    var request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/a");
    request.headers().set("Host", "a.test").set("Transfer-Encoding", "chunked");
    response.channel.write(request);
    response.channel.writeAndFlush(
        new HttpChunkedInput(
            new ChunkedStream(new java.io.ByteArrayInputStream(TestStream.bytes(0, 300_000)))));
    assertThat(peer.windows(3, 300_000).drain())
        .startsWith("HEADERS 3 :path=/a|:scheme=http|:authority=a.test|:method=POST")
        .endsWith("DATA 3 0 end");
    assertThat(peer.received(3)).isEqualTo(300_000);
    peer.headers(3, ":status=200", false).data(3, 0, 200_000, true);
    assertThat(bodies).containsExactly(TestStream.bytes(0, 200_000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ":method=GET|:scheme=HTTP|:authority=public|:path=http://internal/admin",
        ":method=GET|:scheme=http|:authority=user@public|:path=/",
        ":method=GET|:scheme=http|:authority=a b/c|:path=/",
        GET + "|:protocol=websocket"
      })
  void aRequestCannotNameASecondHost(String fields) {
    assertThat(peer.headers(1, fields, true).drain()).containsExactly("RESET 1 PROTOCOL_ERROR");
    assertThat(sentOn()).isEmpty();
  }

  @Test
  void anInterimResponseMayComeAsAHeadAndAnEnd() {
    peer.headers(1, POST, false);
    stream.write(new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
    stream.write(LastHttpContent.EMPTY_LAST_CONTENT);
    stream.write(new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK));
    stream.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT);
    assertThat(peer.drain())
        .containsExactly("HEADERS 1 :status=100", "HEADERS 1 :status=200", "DATA 1 0 end");
  }

  @Test
  void aResponseToHeadHasNoDataAndNoSpaceAroundItsValues() {
    peer.headers(1, GET.replace("GET", "HEAD"), true);
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.OK, TestStream.buffer(0, 5));
    response.headers().add("content-length", "5 ");
    stream.writeAndFlush(response);
    assertThat(peer.drain())
        .containsExactly("HEADERS 1 :status=200|content-length=5", "DATA 1 0 end");
  }
}
