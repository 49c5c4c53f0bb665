package io.eddy.benchmarks.micro;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.LengthFieldBasedFrameDecoder;
import io.eddy.handler.codec.LineBasedFrameDecoder;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpRequestDecoder;
import io.eddy.handler.codec.http.HttpResponseEncoder;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.eddy.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** The cost of one message, in batches of 16. A decoder's includes the copy that a read makes. */
@OperationsPerInvocation(Parsers.BATCH)
public class Parsers extends Microbenchmark {
  static final int BATCH = 16;

  private static final byte[] PAYLOAD = "x".repeat(60).getBytes(US_ASCII);
  private static final String HTTP_REQUEST =
      """
      GET /api/orders/1234?fields=id,total HTTP/1.1\r
      Host: shop.example\r
      User-Agent: Mozilla/5.0 (X11; Linux x86_64)\r
      Accept: application/json\r
      Accept-Encoding: gzip, deflate, br\r
      Cookie: theme=dark; basket=8f14e45fceea167a\r
      \r
      """;

  private final Decoding lengthField =
      new Decoding(
          new LengthFieldBasedFrameDecoder(1024, 0, 4, 0, 4),
          ByteBuffer.allocate(4 + PAYLOAD.length).putInt(PAYLOAD.length).put(PAYLOAD).array());
  private final Decoding line =
      new Decoding(new LineBasedFrameDecoder(1024), ("x".repeat(62) + "\r\n").getBytes(US_ASCII));
  private final Decoding httpRequest =
      new Decoding(new HttpRequestDecoder(), HTTP_REQUEST.getBytes(US_ASCII));
  private final Decoding webSocketIn =
      new Decoding(new WebSocket13FrameDecoder(true, false, 1024), maskedTextFrame());
  private final Encoding httpResponse = new Encoding(new HttpResponseEncoder());
  private final Encoding webSocketOut = new Encoding(new WebSocket13FrameEncoder(false));

  @Benchmark
  public int lengthFieldDecode() {
    return lengthField.readBatch();
  }

  @Benchmark
  public int lineDecode() {
    return line.readBatch();
  }

  @Benchmark
  public int httpRequestDecode() {
    return httpRequest.readBatch();
  }

  @Benchmark
  public int httpResponseEncode() {
    return httpResponse.writeBatch(Parsers::response);
  }

  @Benchmark
  public int webSocketDecode() {
    return webSocketIn.readBatch();
  }

  @Benchmark
  public int webSocketEncode() {
    return webSocketOut.writeBatch(() -> new TextWebSocketFrame(Unpooled.wrappedBuffer(PAYLOAD)));
  }

  private static FullHttpResponse response() {
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.OK, Unpooled.wrappedBuffer(PAYLOAD));
    response.headers().set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN);
    HttpUtil.setContentLength(response, PAYLOAD.length);
    return response;
  }

  private static byte[] maskedTextFrame() {
    var client = new EmbeddedChannel(new WebSocket13FrameEncoder(true));
    client.writeOutbound(new TextWebSocketFrame(Unpooled.wrappedBuffer(PAYLOAD)));
    ByteBuf frame = Unpooled.buffer();
    for (Object part : client.outboundMessages()) frame.writeBytes((ByteBuf) part);
    client.finishAndReleaseAll();
    return ByteBufUtil.getBytes(frame);
  }

  private static final class Decoding {
    private final Sink sink = new Sink();
    private final ChannelPipeline pipeline;
    private final byte[] batch;

    Decoding(ChannelHandler decoder, byte[] message) {
      pipeline = new EmbeddedChannel(decoder, sink).pipeline();
      var bytes = ByteBuffer.allocate(message.length * BATCH);
      while (bytes.hasRemaining()) bytes.put(message);
      batch = bytes.array();
    }

    int readBatch() {
      // A new buffer each time, since a decoder may change its input, as unmasking does.
      pipeline.fireChannelRead(
          ByteBufAllocator.DEFAULT.directBuffer(batch.length).writeBytes(batch));
      pipeline.fireChannelReadComplete();
      return sink.expectAtLeast(BATCH);
    }
  }

  private static final class Encoding {
    private final Sink sink = new Sink();
    private final ChannelPipeline pipeline;

    Encoding(ChannelHandler encoder) {
      pipeline = new EmbeddedChannel(sink, encoder).pipeline();
    }

    int writeBatch(Supplier<Object> messages) {
      for (int i = 0; i < BATCH; i++) pipeline.write(messages.get());
      return sink.expectAtLeast(BATCH);
    }
  }
}
