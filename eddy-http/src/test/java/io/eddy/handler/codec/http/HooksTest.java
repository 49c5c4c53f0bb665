package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.MessageToMessageDecoder;
import io.eddy.handler.codec.compression.CompressionOptions;
import io.eddy.handler.codec.compression.DecompressionException;
import io.eddy.handler.codec.compression.JdkZlibDecoder;
import io.eddy.handler.codec.compression.JdkZlibEncoder;
import io.eddy.handler.codec.compression.StandardCompressionOptions;
import io.eddy.handler.codec.compression.ZlibWrapper;
import io.eddy.handler.codec.http.websocketx.WebSocketClientHandshaker08;
import io.eddy.handler.codec.http.websocketx.WebSocketClientHandshakerFactory;
import io.eddy.handler.codec.http.websocketx.WebSocketVersion;
import io.eddy.util.AsciiString;
import io.eddy.util.IllegalReferenceCountException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a subclass of a codec overrides is called, and has its effect. */
class HooksTest {
  private static String decode(ChannelHandler decoder, String input) {
    return Wire.decode(decoder, input.replace("|", "\r\n").getBytes(ISO_8859_1), () -> 3);
  }

  @Test
  void aDecoderMakesItsOwnHeadsAndNames() {
    var decoder =
        new HttpRequestDecoder() {
          @Override
          protected HttpMessage createMessage(String[] line) throws Exception {
            if (line[1].equals("/no")) throw new IOException("refused");
            return super.createMessage(new String[] {line[0], "/x" + line[1], line[2]});
          }

          @Override
          protected AsciiString splitHeaderName(byte[] bytes, int start, int length) {
            return super.splitHeaderName(bytes, start, length).toUpperCase();
          }
        };
    assertThat(decode(decoder, "PUT /a HTTP/1.1|content-length: 2||hiGET /no HTTP/1.1||"))
        .isEqualTo("PUT /x/a[CONTENT-LENGTH=2]hi[];!java.io.IOException: refused");
  }

  @Test
  void aDecoderMayKnowThatThereIsNoBody() {
    var decoder =
        new HttpResponseDecoder() {
          @Override
          protected boolean isContentAlwaysEmpty(HttpMessage message) {
            return message.headers().contains("head") || super.isContentAlwaysEmpty(message);
          }
        };
    assertThat(
            decode(
                decoder,
                "HTTP/1.1 200 OK|head : 1|content-length: 2||HTTP/1.1 201 |content-length: 2||hi"))
        .isEqualTo("200[head=1, content-length=2][];201[content-length=2]hi[];");
  }

  @Test
  void aDecoderMakesItsOwnPlaceholder() {
    var channel =
        new EmbeddedChannel(
            new HttpRequestDecoder() {
              @Override
              protected HttpMessage createInvalidMessage() {
                return new DefaultHttpRequest(HTTP_1_0, HttpMethod.GET, "/mine");
              }
            });
    channel.writeInbound(Wire.bytes("nonsense||"));
    HttpRequest request = channel.readInbound();
    assertThat(request.uri()).isEqualTo("/mine");
    assertThat(request.decoderResult().isFailure()).isTrue();
  }

  @Test
  void aFactorysValidatorSeesReceivedFields() {
    var factory =
        DefaultHttpHeadersFactory.headersFactory()
            .withValueValidator(value -> {
              if (value.length() > 2) throw new IllegalArgumentException("long");
            });
    var decoder = new HttpRequestDecoder(new HttpDecoderConfig().setHeadersFactory(factory));
    assertThat(decode(decoder, "GET / HTTP/1.1|a: 12||GET / HTTP/1.1|a: 123||"))
        .isEqualTo("GET /[a=12][];!long");
  }

  @Test
  void aLaxValidatorCannotGetALineBreakWritten() {
    var headers = new DefaultHttpHeaders(true, _ -> {}).add("a\r\nb", "c");
    var channel = new EmbeddedChannel(new HttpResponseEncoder());
    assertThatThrownBy(() ->
            channel.writeOutbound(
                new DefaultHttpResponse(HTTP_1_1, HttpResponseStatus.OK, headers)))
        .hasMessageContaining("U+000D");
  }

  private static EmbeddedChannel hookedEncoder() {
    return new EmbeddedChannel(
        new HttpResponseEncoder() {
          @Override
          protected boolean isContentAlwaysEmpty(HttpResponse response) {
            return response.headers().contains("head") || super.isContentAlwaysEmpty(response);
          }

          @Override
          protected void sanitizeHeadersBeforeEncode(HttpResponse response, boolean empty) {
            response.headers().set("empty", empty);
          }

          @Override
          protected void encodeHeaders(HttpHeaders headers, ByteBuf buffer) {
            super.encodeHeaders(headers, buffer);
            buffer.writeCharSequence("own: 1\r\n", ISO_8859_1);
          }
        });
  }

  @Test
  void aLentBufferShowsNoEarlierHeadAndIsLeftToAHookThatRetainsIt() {
    List<ByteBuf> kept = new ArrayList<>();
    var channel =
        new EmbeddedChannel(
            new HttpResponseEncoder() {
              @Override
              protected void encodeHeaders(HttpHeaders headers, ByteBuf buffer) {
                assertThat(buffer.getLong(buffer.writerIndex())).isZero();
                buffer.writeCharSequence("n: " + headers.get("n") + "\r\n", ISO_8859_1);
                if (headers.getInt("n") == 2) kept.add(buffer.retain());
              }
            });
    for (int n = 1; n <= 3; n++) {
      var response = Wire.ok(Wire.bytes(""));
      response.headers().set("n", n);
      channel.writeOutbound(response);
      assertThat(Wire.sent(channel)).isEqualTo("HTTP/1.1 200 OK|n: " + n + "||");
    }
    assertThat(kept.getFirst().toString(ISO_8859_1)).isEqualTo("n: 2\r\n");
  }

  private static String headBy(Consumer<ByteBuf> hook) {
    var channel =
        new EmbeddedChannel(
            new HttpResponseEncoder() {
              @Override
              protected void encodeHeaders(HttpHeaders headers, ByteBuf buffer) {
                buffer.writeCharSequence("a: 1\r\n", ISO_8859_1);
                hook.accept(buffer);
              }
            });
    channel.writeOutbound(Wire.ok(Wire.bytes("")));
    return Wire.sent(channel);
  }

  @Test
  void aLentBufferHasNoMarksFromAnotherChannelsHook() {
    headBy(buffer -> buffer.skipBytes(3).markReaderIndex().readerIndex(0).markWriterIndex());
    assertThat(headBy(buffer -> buffer.skipBytes(6).resetReaderIndex()))
        .isEqualTo("HTTP/1.1 200 OK|a: 1||");
    assertThat(headBy(ByteBuf::resetWriterIndex)).isEqualTo("HTTP/1.1 200 OK||");
  }

  @Test
  void aLentBufferShowsNothingThatAnotherChannelsHookTookBack() {
    headBy(buffer -> buffer.writeLong(-1).writerIndex(6));
    headBy(buffer -> assertThat(buffer.getLong(6)).isZero());
  }

  @Test
  void aHookThatReleasesTheLentBufferFailsOnlyItsOwnWrite() {
    assertThatThrownBy(() -> headBy(ByteBuf::release))
        .hasRootCauseInstanceOf(IllegalReferenceCountException.class)
        .hasNoSuppressedExceptions();
    assertThat(headBy(_ -> {})).isEqualTo("HTTP/1.1 200 OK|a: 1||");
  }

  @Test
  void anEncoderWritesItsOwnFieldsAndFramingStillHolds() {
    var channel = hookedEncoder();
    channel.writeOutbound(Wire.ok(Wire.bytes("hi")));
    assertThat(Wire.sent(channel))
        .isEqualTo("HTTP/1.1 200 OK|content-length: 2|empty: false|own: 1||hi");
    var head = Wire.ok(Wire.bytes("hi"));
    head.headers().set("head", 1);
    channel.writeOutbound(head);
    assertThat(Wire.sent(channel)).endsWith("content-length: 2|head: 1|empty: true|own: 1||");
    channel.writeOutbound(Wire.ok(Wire.bytes("hi")).setStatus(HttpResponseStatus.NO_CONTENT));
    assertThat(Wire.sent(channel)).isEqualTo("HTTP/1.1 204 No Content|empty: true|own: 1||");
    var chunked = Wire.ok(Wire.bytes("hi"));
    chunked.headers().set("transfer-encoding", "chunked");
    chunked.trailingHeaders().set("t", 1);
    channel.writeOutbound(chunked);
    assertThat(Wire.sent(channel))
        .doesNotContain("content-length")
        .endsWith("||2|hi|0|t: 1|own: 1||");
    var wrong = Wire.ok(Wire.bytes("hi"));
    HttpUtil.setContentLength(wrong, 1);
    assertThatThrownBy(() -> channel.writeOutbound(wrong))
        .hasMessageContaining("Content-Length is 1");
  }

  @Test
  void anEncoderWritesItsOwnStartLine() {
    var channel =
        new EmbeddedChannel(
            new HttpRequestEncoder() {
              @Override
              protected void encodeInitialLine(ByteBuf buffer, HttpRequest request)
                  throws Exception {
                super.encodeInitialLine(buffer.writeByte('X'), request);
              }
            });
    channel.writeOutbound(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/"));
    assertThat(Wire.sent(channel)).isEqualTo("XGET / HTTP/1.1||");
  }

  private static FullHttpResponse answer(
      HttpContentEncoder encoder, String accepted, FullHttpResponse response) {
    var channel = new EmbeddedChannel(encoder);
    var request = new DefaultHttpRequest(HTTP_1_1, HttpMethod.GET, "/");
    if (accepted != null) request.headers().set("accept-encoding", accepted);
    channel.writeInbound(request);
    channel.writeOutbound(response);
    return channel.readOutbound();
  }

  private static String coding(HttpContentEncoder encoder, String accepted, int size) {
    FullHttpResponse response = answer(encoder, accepted, Wire.ok(Wire.direct(new byte[size])));
    response.release();
    return response.headers().get("content-encoding");
  }

  @Test
  void aCompressorFollowsItsOptionsAndThreshold() {
    CompressionOptions[] options = {
      StandardCompressionOptions.deflate(),
      StandardCompressionOptions.snappy(),
      StandardCompressionOptions.brotli()
    };
    assertThat(
            coding(new HttpContentCompressor(10, options), "br, snappy, gzip, deflate;q=0.1", 10))
        .isEqualTo("deflate");
    assertThat(coding(new HttpContentCompressor(10, options), "deflate", 9)).isNull();
    assertThat(coding(new HttpContentCompressor(10, options), "gzip", 10)).isNull();
  }

  @Test
  void beginEncodeSeesAResponseThatWillNotBeCompressed() {
    var compressor =
        new HttpContentCompressor() {
          @Override
          protected Result beginEncode(HttpResponse response, String accepted) throws Exception {
            response.headers().set("accepted", accepted);
            return super.beginEncode(response, accepted);
          }
        };
    FullHttpResponse response = answer(compressor, null, Wire.ok(Wire.bytes("hi")));
    assertThat(response.headers().get("accepted")).isEqualTo("identity");
    response.release();
  }

  @Test
  void aHandlerAddedToTheDecodingChannelCanLimitTheBody() {
    var channel =
        new EmbeddedChannel(
            new HttpContentDecompressor() {
              @Override
              protected EmbeddedChannel newContentDecoder(String coding) throws Exception {
                EmbeddedChannel decoder = super.newContentDecoder(coding);
                decoder
                    .pipeline()
                    .addLast(
                        new MessageToMessageDecoder<ByteBuf>() {
                          private int pieces;

                          @Override
                          protected void decode(
                              ChannelHandlerContext ctx, ByteBuf piece, List<Object> out) {
                            if (++pieces > 2) throw new DecompressionException("mine");
                            out.add(piece.retain());
                          }
                        });
                return decoder;
              }

              @Override
              protected String getTargetContentEncoding(String coding) {
                return coding;
              }
            });
    channel.writeInbound(
        answer(new HttpContentCompressor(), "gzip", Wire.ok(Wire.direct(new byte[1 << 20]))));
    assertThat(channel.<HttpResponse>readInbound().headers().get("content-encoding"))
        .isEqualTo("gzip");
    assertThat(channel.inboundMessages()).hasSize(3);
    assertThat(((HttpContent) channel.inboundMessages().toArray()[2]).decoderResult().cause())
        .hasMessage("mine");
    assertThat(channel.isOpen()).isFalse();
    channel.finishAndReleaseAll();
  }

  @Test
  void aContentCoderMayBringItsOwnCoding() {
    var encoder =
        new HttpContentEncoder() {
          @Override
          protected Result beginEncode(HttpResponse response, String accepted) {
            return new Result(accepted, new EmbeddedChannel(new JdkZlibEncoder(ZlibWrapper.NONE)));
          }
        };
    var decoder =
        new HttpContentDecoder() {
          @Override
          protected EmbeddedChannel newContentDecoder(String coding) {
            return coding.equals("raw")
                ? new EmbeddedChannel(new JdkZlibDecoder(ZlibWrapper.NONE))
                : null;
          }
        };
    var channel = new EmbeddedChannel(decoder, new HttpObjectAggregator(1 << 20));
    String text = "hello ".repeat(50_000);
    channel.writeInbound(answer(encoder, "raw", Wire.ok(Wire.bytes(text))));
    FullHttpResponse response = channel.readInbound();
    assertThat(response.content().toString(UTF_8)).isEqualTo(text);
    response.release();
  }

  @ParameterizedTest
  @ValueSource(strings = {"unmade, gzip", "unnamed"})
  void aHookThatThrowsLeavesNoDecodingChannelOpen(String codings) {
    List<EmbeddedChannel> made = new ArrayList<>();
    var channel =
        new EmbeddedChannel(
            new HttpContentDecoder() {
              @Override
              protected EmbeddedChannel newContentDecoder(String coding) throws IOException {
                if (coding.equals("unmade")) throw new IOException("mine");
                made.add(new EmbeddedChannel(new JdkZlibDecoder()));
                return made.getLast();
              }

              @Override
              protected String getTargetContentEncoding(String coding) throws IOException {
                if (coding.equals("unnamed")) throw new IOException("mine");
                return "identity";
              }
            });
    var response = new DefaultHttpResponse(HTTP_1_1, HttpResponseStatus.OK);
    response.headers().set("content-encoding", codings);
    assertThatThrownBy(() -> channel.writeInbound(response)).hasRootCauseMessage("mine");
    assertThat(made).hasSize(1).noneMatch(EmbeddedChannel::isOpen);
  }

  @Test
  void aClientSpeaksDraft8ButNotDraft0() {
    URI uri = URI.create("ws://example.test/");
    var channel = new EmbeddedChannel(new HttpClientCodec());
    new WebSocketClientHandshaker08(uri, WebSocketVersion.V08, null, false, null, 9)
        .handshake(channel);
    assertThat(Wire.sent(channel))
        .contains("sec-websocket-version: 8|", "sec-websocket-origin: http://example.test|");
    assertThatThrownBy(() ->
            WebSocketClientHandshakerFactory.newHandshaker(
                uri, WebSocketVersion.V00, null, false, null))
        .hasMessageContaining("V00 is not spoken");
  }

  @Test
  void aRequestWhoseBodyIsDroppedAnnouncesNone() {
    var channel =
        new EmbeddedChannel(
            new HttpRequestEncoder() {
              @Override
              protected boolean isContentAlwaysEmpty(HttpRequest request) {
                return request.method().equals(HttpMethod.GET);
              }
            });
    var request = new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/", Wire.bytes("hi"));
    channel.writeOutbound(request.copy());
    HttpUtil.setTransferEncodingChunked(request, true);
    channel.writeOutbound(request.copy());
    request.headers().clear().set(HttpHeaderNames.CONTENT_LENGTH, 2);
    channel.writeOutbound(request.copy());
    assertThat(Wire.sent(channel)).isEqualTo("GET / HTTP/1.1||".repeat(3));
    channel.writeOutbound(request.setMethod(HttpMethod.PUT));
    assertThat(Wire.sent(channel)).isEqualTo("PUT / HTTP/1.1|content-length: 2||hi");
  }

  @Test
  void aPieceThatCannotBeEncodedBreaksOffTheBody() {
    for (HttpContent piece :
        List.of(
            new DefaultHttpContent(Wire.bytes("hi")),
            new DefaultLastHttpContent(Wire.bytes("hi")))) {
      var encoder =
          new HttpContentEncoder() {
            @Override
            protected Result beginEncode(HttpResponse response, String acceptEncoding) {
              var coder =
                  new JdkZlibEncoder() {
                    @Override
                    protected void encode(ChannelHandlerContext ctx, ByteBuf in, ByteBuf out)
                        throws IOException {
                      throw new IOException("broken");
                    }
                  };
              return new Result("deflate", new EmbeddedChannel(coder));
            }
          };
      var channel = new EmbeddedChannel(new HttpServerCodec(), encoder);
      channel.writeInbound(Wire.bytes("GET / HTTP/1.1||"));
      channel.writeOutbound(new DefaultHttpResponse(HTTP_1_1, HttpResponseStatus.OK));
      assertThat(channel.writeAndFlush(piece).cause()).hasRootCauseMessage("broken");
      channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT);
      assertThat(Wire.sent(channel)).endsWith("transfer-encoding: chunked||");
      assertThat(channel.isOpen()).isFalse();
    }
  }

  @Test
  void anIpv6HostGetsBrackets() {
    var address = new InetSocketAddress(InetAddress.ofLiteral("::1"), 1);
    assertThat(HttpUtil.formatHostnameForHttp(address)).isEqualTo("[::1]");
    assertThat(HttpUtil.formatHostnameForHttp(InetSocketAddress.createUnresolved("a.test", 1)))
        .isEqualTo("a.test");
  }
}
