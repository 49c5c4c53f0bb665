package io.eddy.handler.codec.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.util.ReferenceCountUtil;
import org.junit.jupiter.api.Test;

class CodecConstructorsTest {
  private static Throwable failureOf(ChannelHandler codec, String head) {
    var channel = new EmbeddedChannel(codec);
    channel.writeInbound(Unpooled.copiedBuffer(head + "\r\n\r\n", HttpConstants.DEFAULT_CHARSET));
    HttpMessage message = channel.readInbound();
    ReferenceCountUtil.release(message);
    channel.finishAndReleaseAll();
    return message.decoderResult().cause();
  }

  @Test
  void validationCannotBeTurnedOff() {
    assertThat(failureOf(new HttpServerCodec(99, 99, 99, false), "GET / HTTP/1.1\r\na : b"))
        .isNotNull();
    assertThat(failureOf(new HttpServerCodec(99, 99, 99, false), "GET / HTTP/1.1\r\na: b"))
        .isNull();
    assertThat(failureOf(new HttpClientCodec(99, 99, 99, false, false), "HTTP/1.1 200 OK\r\na: \0"))
        .isNotNull();
  }

  @Test
  void theLimitsStillApply() {
    String field = "\r\na: " + "b".repeat(50);
    assertThat(failureOf(new HttpServerCodec(99, 20, 99, true, 128), "GET / HTTP/1.1" + field))
        .isInstanceOf(TooLongHttpHeaderException.class);
    assertThat(
            failureOf(new HttpClientCodec(99, 20, 99, false, true, 128), "HTTP/1.1 200 OK" + field))
        .isInstanceOf(TooLongHttpHeaderException.class);
  }
}
