package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The bounds are those of the interpreter, which makes every object that the source names. */
class AllocationTest {
  private static final int REQUESTS = 1000;

  /** A request and a response with their headers, and the buffer that a socket would not need. */
  private static final int FIXED_BYTES = 640;

  private static final long OFFSET_BYTES = 8;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final ByteBuf body = Unpooled.wrappedBuffer(new byte[13]);
  private int responses;

  @ParameterizedTest
  @ValueSource(ints = {0, 4, 40})
  void aRequestCostsItsOwnBytesAndAFewObjects(int headers) {
    String request =
        "GET /plain HTTP/1.1|Connection: keep-alive|" + "Some-Name: a value|".repeat(headers) + "|";
    var channel = new EmbeddedChannel(new Sink(), new HttpServerCodec(), new Hello());
    channel.writeInbound(Wire.bytes(request.repeat(2))); // Loads the classes.
    ByteBuf input = Wire.bytes(request.repeat(REQUESTS));
    int headBytes = input.readableBytes() / REQUESTS;

    long before = threads.getCurrentThreadAllocatedBytes();
    channel.pipeline().fireChannelRead(input);
    long each = (threads.getCurrentThreadAllocatedBytes() - before) / REQUESTS;

    assertThat(channel.finish()).isFalse();
    assertThat(responses).isEqualTo(REQUESTS + 2);
    assertThat(each - headBytes - OFFSET_BYTES * headers).isLessThan(FIXED_BYTES);
  }

  private final class Hello extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      if (!(message instanceof HttpRequest request)) return;
      var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.OK, body.retain());
      response.headers().set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN);
      HttpUtil.setContentLength(response, body.readableBytes());
      HttpUtil.setKeepAlive(response, HttpUtil.isKeepAlive(request));
      ctx.write(response, ctx.voidPromise());
    }
  }

  private final class Sink extends ChannelDuplexHandler {
    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
      if (((ByteBuf) message).release()) responses++;
    }
  }
}
