package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.io.File;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileRegionTest extends OnEveryDriver {
  @TempDir Path folder;

  private FileRegion region(boolean byPath, Path file, long position, long count)
      throws IOException {
    return byPath
        ? new DefaultFileRegion(file.toFile(), position, count)
        : new DefaultFileRegion(FileChannel.open(file), position, count);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void regionsKeepTheirPlaceBetweenBuffersAndCostNoBudget(boolean byPath) throws Exception {
    Path file = Files.write(folder.resolve("file"), TestStream.bytes(0, 12 * MB));
    Net.Wire wire =
        net.wire(
            net.group(builder -> builder.writeBudget(MB)),
            channel -> channel.setOption(ChannelOption.STALL_MILLIS, 1));
    FileRegion large = region(byPath, file, 3, 11 * MB);
    wire.channel().write(TestStream.buffer(0, 3));
    wire.channel().write(large);
    wire.channel().write(region(byPath, file, 0, 0));
    wire.channel().write(region(byPath, file, 11 * MB + 3, 1));
    wire.channel().writeAndFlush(TestStream.buffer(11 * MB + 4, 6));
    Net.turns(wire.channel().eventLoop());
    assertThat(wire.channel().isWritable()).isTrue();
    wire.channel().close();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(11 * MB + 10);
    assertThat(List.of(large.transferred(), (long) large.refCnt())).containsExactly(11L * MB, 0L);
  }

  @Test
  void aFileThatCannotBeMappedIsSent() throws Exception {
    try (var zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
      Path entry = Files.write(zip.getPath("entry"), TestStream.bytes(0, MB));
      Net.Wire wire = net.wire(net.loop(), _ -> {});
      wire.channel()
          .writeAndFlush(region(false, entry, 0, MB))
          .addListener(ChannelFutureListener.CLOSE);
      assertThat(wire.peer().receiveToEnd()).isEqualTo(MB);
    }
  }

  @Test
  void aRegionThatSometimesSendsNothingIsAskedAgainAtOnce() throws Exception {
    Path file = Files.write(folder.resolve("file"), TestStream.bytes(0, 20 * KB));
    // So that the look for a stalled peer cannot be what moves it on.
    Net.Wire wire =
        net.wire(net.loop(), channel -> channel.setOption(ChannelOption.STALL_MILLIS, 3_600_000));
    for (int i = 0; i < 20; i++) {
      wire.channel()
          .writeAndFlush(
              new DefaultFileRegion(file.toFile(), (long) i * KB, KB) {
                private int calls;

                @Override
                public long transferTo(WritableByteChannel target, long position)
                    throws IOException {
                  return ++calls < 4 ? 0 : super.transferTo(target, position);
                }
              });
    }
    assertThat(wire.peer().receive(20 * KB)).isEqualTo(20 * KB);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileOfOverTwoGigabytesIsSentWhole(boolean byPath) throws Exception {
    long hole = (1L << 31) + 5;
    Path file = folder.resolve("sparse");
    try (var out =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      out.write(ByteBuffer.wrap(TestStream.bytes(0, KB)), hole);
    }
    // The whole of it once for each driver, and otherwise just the part beyond an int's reach.
    long from = byPath ? 0 : hole - MB;
    var total = new AtomicLong();
    var recorder = new Recorder();
    SocketAddress sink =
        net.serve(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        Handlers.onRead((ctx, data) -> {
                          long zeros = hole - from - total.getAndAdd(data.readableBytes());
                          ctx.fireChannelRead(
                              data.skipBytes(Math.clamp(zeros, 0, data.readableBytes())));
                        }),
                        recorder));
    net.connect(net.loop(), sink, _ -> {})
        .writeAndFlush(region(byPath, file, from, hole + KB - from))
        .addListener(ChannelFutureListener.CLOSE)
        .sync();
    Await.until("it has arrived", recorder::isFinished);
    assertThat(List.of(total.get(), recorder.received()))
        .containsExactly(hole + KB - from, (long) KB);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileThatShrinksFailsClearlyAndEndsTheStream(boolean byPath) throws Exception {
    Path file = Files.write(folder.resolve("file"), TestStream.bytes(0, 8 * MB));
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    ChannelFuture write = wire.channel().writeAndFlush(region(byPath, file, 0, 8 * MB));
    ChannelFuture next = wire.channel().writeAndFlush(TestStream.buffer(0, 1));
    wire.peer().receive(1);
    try (var out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      out.truncate(4 * MB + 1);
    }
    assertThat(wire.peer().receiveToEnd()).isLessThanOrEqualTo(4 * MB);
    assertThat(write.await().cause())
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("shrunk", "" + 8 * MB);
    assertThat(next.await().isSuccess()).isFalse();
  }

  @Test
  void aMissingFileIsNamed() throws Exception {
    Channel channel = net.wire(net.loop(), _ -> {}).channel();
    assertThat(channel.writeAndFlush(region(true, folder.resolve("absent"), 0, 1)).await().cause())
        .isInstanceOf(IOException.class)
        .hasMessageContaining("absent");
  }

  @Test
  void aRegionOfTheUsersOwnMakingWorks() throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    wire.channel()
        .writeAndFlush(
            new DefaultFileRegion(new File("unused"), 0, MB) {
              @Override
              public synchronized long transferTo(WritableByteChannel target, long position)
                  throws IOException {
                return target.write(
                    ByteBuffer.wrap(
                        TestStream.bytes(position, (int) Math.min(1000, MB - position))));
              }
            });
    assertThat(wire.peer().receive(MB)).isEqualTo(MB);
  }
}
