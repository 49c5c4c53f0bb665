package io.eddy.handler.codec.http2;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;

/** Any input is read, or refused as an HTTP/2 error. Splitting it must change nothing. */
class DecoderFuzzTest {
  @FuzzTest(maxDuration = "45s")
  void frames(byte[] data) {
    checkFrames(data);
  }

  /** What is decoded must come back the same from the encoder. */
  @FuzzTest(maxDuration = "45s")
  void hpack(byte[] data) throws Http2Exception {
    var decoder = new DefaultHttp2HeadersDecoder(false);
    var encoder = new DefaultHttp2HeadersEncoder(Http2HeadersEncoder.NEVER_SENSITIVE, true, 0, 0);
    var again = new DefaultHttp2HeadersDecoder(false);
    for (ByteBuf in = Unpooled.wrappedBuffer(data); in.isReadable(); ) {
      int length = in.readUnsignedByte();
      Http2Headers headers;
      try {
        headers = decoder.decodeHeaders(1, in.readSlice(Math.min(length, in.readableBytes())));
      } catch (Http2Exception refused) {
        assertThat(refused.getMessage()).isNotBlank();
        return;
      }
      ByteBuf block = Unpooled.buffer();
      encoder.encodeHeaders(1, headers, block);
      assertThat(RawPeer.text(again.decodeHeaders(1, block))).isEqualTo(RawPeer.text(headers));
    }
  }

  /** The first byte picks a side and the second the read sizes. */
  static void checkFrames(byte[] data) {
    if (data.length < 2) return;
    byte[] input = Arrays.copyOfRange(data, 2, data.length);
    var sizes = new Random(data[1]);
    assertThat(read(data[0] % 2 == 0, input, () -> 1 + sizes.nextInt(20)))
        .isEqualTo(read(data[0] % 2 == 0, input, () -> input.length));
  }

  /** Returns what each stream's handler saw, and then the connection's. */
  static List<List<String>> read(boolean isServer, byte[] input, IntSupplier sizes) {
    var client = new Client();
    List<Seen> streams = new ArrayList<>();
    var codec = isServer ? Http2FrameCodecBuilder.forServer() : Http2FrameCodecBuilder.forClient();
    var channel =
        new EmbeddedChannel(
            codec.build(),
            new Http2MultiplexHandler(
                ChannelInitializer.of(stream -> {
                  streams.add(new Seen());
                  stream.pipeline().addLast(streams.getLast());
                })),
            client.connection);
    var peer = new RawPeer(channel);
    if (isServer) peer.write(RawPeer.PREFACE);
    else streams.add(client.get("/"));
    peer.settings(new Http2Settings());
    for (int at = 0, end; at < input.length; at = end) {
      end = Math.min(input.length, at + sizes.getAsInt());
      peer.write(Arrays.copyOfRange(input, at, end));
    }
    channel.finishAndReleaseAll();
    streams.add(client.connection);
    for (Seen seen : streams) {
      assertThat(seen.failures).allMatch(Http2Exception.class::isInstance);
      assertThat(seen.events).endsWith("closed");
    }
    return streams.stream().map(seen -> seen.events).toList();
  }
}
