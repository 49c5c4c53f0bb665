package io.eddy.handler.codec.http.cors;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.DefaultHttpResponse;
import io.eddy.handler.codec.http.HttpChunkedInput;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.stream.ChunkedInput;
import io.eddy.handler.stream.ChunkedStream;
import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class CorsHandlerTest {
  private static final String ALLOW_ORIGIN = "access-control-allow-origin";

  private EmbeddedChannel channel;

  private void serve(CorsConfigBuilder config) {
    channel = new EmbeddedChannel(new CorsHandler(config.build()));
  }

  private HttpRequest ask(HttpMethod method, String origin) {
    var request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, method, "/");
    if (origin != null) request.headers().set("origin", origin);
    if (method == HttpMethod.OPTIONS) request.headers().set("access-control-request-method", "PUT");
    channel.writeInbound(request, LastHttpContent.EMPTY_LAST_CONTENT);
    return request;
  }

  private HttpHeaders respond(HttpResponseStatus status) {
    channel.writeOutbound(
        new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.EMPTY_BUFFER));
    return channel.<HttpResponse>readOutbound().headers();
  }

  @Test
  void aPreflightIsAnsweredAndReachesNoHandler() {
    serve(
        CorsConfigBuilder.forOrigin("http://a")
            .allowedRequestMethods(HttpMethod.PUT, HttpMethod.DELETE)
            .allowCredentials()
            .maxAge(5));
    ask(HttpMethod.OPTIONS, "http://a");
    HttpHeaders headers = channel.<HttpResponse>readOutbound().headers();
    assertThat(headers.get(ALLOW_ORIGIN)).isEqualTo("http://a");
    assertThat(headers.get("access-control-allow-methods")).isEqualTo("PUT,DELETE");
    assertThat(headers.get("access-control-allow-credentials")).isEqualTo("true");
    assertThat(headers.get("access-control-max-age")).isEqualTo("5");
    ask(HttpMethod.OPTIONS, "null");
    assertThat(channel.<HttpResponse>readOutbound().headers().names())
        .containsExactly("content-length");
    assertThat(channel.inboundMessages()).isEmpty();
  }

  @Test
  void pipelinedRequestsEachGetTheirOwnVerdictInOrder() {
    serve(CorsConfigBuilder.forOrigin("http://a").exposeHeaders("etag"));
    ask(HttpMethod.GET, "http://b");
    ask(HttpMethod.GET, "http://a");
    ask(HttpMethod.OPTIONS, "http://a");
    assertThat(channel.outboundMessages()).isEmpty();
    assertThat(respond(HttpResponseStatus.CONTINUE).isEmpty()).isTrue();
    assertThat(respond(HttpResponseStatus.OK).names()).containsExactly("vary");
    assertThat(respond(HttpResponseStatus.OK).get("access-control-expose-headers"))
        .isEqualTo("etag");
    assertThat(channel.<HttpResponse>readOutbound().headers().contains("access-control-max-age"))
        .isTrue();
  }

  private static ChunkedStream oneByte() {
    return new ChunkedStream(new ByteArrayInputStream(new byte[1]));
  }

  private HttpResponse startResponseBeforeAPreflight() {
    serve(CorsConfigBuilder.forOrigin("http://a"));
    ask(HttpMethod.GET, "http://a");
    ask(HttpMethod.OPTIONS, "http://a");
    var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    channel.writeOutbound(head);
    return head;
  }

  private static final class OwnBytes implements ChunkedInput<ByteBuf> {
    @Override
    public boolean isEndOfInput() {
      return true;
    }

    @Override
    public ByteBuf readChunk(ByteBufAllocator allocator) {
      return null;
    }

    @Override
    public long length() {
      return 0;
    }

    @Override
    public long progress() {
      return 0;
    }

    @Override
    public void close() {}
  }

  @Test
  void aPreflightIsNotAnsweredInsideAStreamedResponse() {
    for (ChunkedInput<ByteBuf> body : List.of(oneByte(), new OwnBytes())) {
      HttpResponse head = startResponseBeforeAPreflight();
      channel.writeOutbound(body, LastHttpContent.EMPTY_LAST_CONTENT);
      assertThat(channel.outboundMessages())
          .hasSize(4)
          .startsWith(head, body, LastHttpContent.EMPTY_LAST_CONTENT);
    }
  }

  @Test
  void aPreflightIsAnsweredAfterAnInputThatHoldsTheLastContent() {
    HttpResponse head = startResponseBeforeAPreflight();
    var body = new HttpChunkedInput(oneByte());
    channel.writeOutbound(body);
    assertThat(channel.outboundMessages()).hasSize(3).startsWith(head, body);
  }

  @Test
  void shortCircuitRefusesOnlyOtherOrigins() {
    serve(CorsConfigBuilder.forOrigin("http://a").shortCircuit());
    ask(HttpMethod.POST, "http://a.evil");
    assertThat(channel.<HttpResponse>readOutbound().status().code()).isEqualTo(403);
    assertThat(channel.inboundMessages()).isEmpty();
    assertThat(List.of(ask(HttpMethod.POST, null), ask(HttpMethod.POST, "http://a")))
        .allMatch(channel.inboundMessages()::contains);
  }

  @Test
  void anyOriginIsAWildcardUnlessCredentialsAreAllowed() {
    serve(CorsConfigBuilder.forAnyOrigin());
    ask(HttpMethod.GET, "http://a");
    assertThat(respond(HttpResponseStatus.OK).get(ALLOW_ORIGIN)).isEqualTo("*");
    serve(CorsConfigBuilder.forAnyOrigin().allowCredentials());
    ask(HttpMethod.GET, "http://a");
    assertThat(respond(HttpResponseStatus.OK).get(ALLOW_ORIGIN)).isEqualTo("http://a");
  }
}
