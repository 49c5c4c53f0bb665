package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AggregatorHooksTest {
  private static final String EXPECTING =
      "POST / HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n";

  private static String send(EmbeddedChannel channel, String input) {
    channel.writeInbound(Unpooled.copiedBuffer(input, UTF_8));
    var output = new StringBuilder();
    for (ByteBuf bytes; (bytes = channel.readOutbound()) != null; bytes.release())
      output.append(bytes.toString(UTF_8));
    return output.toString();
  }

  @Test
  void aSubclassSeesEachStepAsItHappens() {
    List<String> steps = new ArrayList<>();
    var channel =
        new EmbeddedChannel(
            new HttpServerCodec(),
            new HttpObjectAggregator(10) {
              @Override
              protected FullHttpMessage beginAggregation(HttpMessage start, ByteBuf content)
                  throws Exception {
                steps.add("begin");
                return super.beginAggregation(start, content);
              }

              @Override
              protected void aggregate(FullHttpMessage whole, HttpContent content) {
                steps.add(whole.content().toString(UTF_8));
              }

              @Override
              protected void finishAggregation(FullHttpMessage whole) {
                steps.add("finish");
              }
            });
    assertThat(send(channel, EXPECTING)).startsWith("HTTP/1.1 100");
    assertThat(steps).containsExactly("begin");
    send(channel, "a");
    send(channel, "b");
    assertThat(steps).containsExactly("begin", "a", "ab", "finish");
    assertThat(channel.finishAndReleaseAll()).isTrue();
  }

  @Test
  void aSubclassRefusesAnExpectationWithItsOwnResponse() {
    var channel =
        new EmbeddedChannel(
            new HttpServerCodec(),
            new HttpObjectAggregator(10) {
              @Override
              protected Object newContinueResponse(
                  HttpMessage start, int limit, ChannelPipeline pipeline) {
                return new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1, HttpResponseStatus.UNAUTHORIZED);
              }
            });
    assertThat(send(channel, EXPECTING + "ab")).startsWith("HTTP/1.1 401");
    assertThat(channel.isOpen()).isFalse();
    assertThat(channel.inboundMessages()).isEmpty();
  }

  @Test
  void aSubclassLeavesAnExpectationToTheNextHandler() {
    var channel =
        new EmbeddedChannel(
            new HttpServerCodec(),
            new HttpObjectAggregator(10) {
              @Override
              protected Object newContinueResponse(
                  HttpMessage start, int limit, ChannelPipeline pipeline) {
                return null;
              }
            });
    assertThat(send(channel, EXPECTING + "ab")).isEmpty();
    FullHttpRequest request = channel.readInbound();
    assertThat(HttpUtil.is100ContinueExpected(request)).isTrue();
    request.release();
    channel.finish();
  }

  @Test
  void theRestOfAMessageThatBeganBeforeTheAggregatorIsPassedOn() {
    var channel = new EmbeddedChannel(new WebSocketFrameAggregator(10));
    var rest = new ContinuationWebSocketFrame(true, 0, Unpooled.copiedBuffer("a", UTF_8));
    channel.writeInbound(rest);
    assertThat(channel.inboundMessages()).containsExactly(rest);
    channel.finishAndReleaseAll();
  }
}
