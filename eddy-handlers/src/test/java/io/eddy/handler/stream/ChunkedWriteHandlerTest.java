package io.eddy.handler.stream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.Logs;
import io.eddy.testkit.TestStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChunkedWriteHandlerTest {
  private final ChunkedWriteHandler handler = new ChunkedWriteHandler();
  private final EmbeddedChannel channel = new EmbeddedChannel(handler);
  private final Source source = new Source(100, 10);

  /** Closing ends the grace in which a failed write may be looked at, so these tests are logged. */
  @AutoClose final Logs logs = new Logs();

  private byte[] sent() {
    var bytes = new ByteArrayOutputStream();
    for (ByteBuf chunk; (chunk = channel.readOutbound()) != null; chunk.release())
      bytes.writeBytes(ByteBufUtil.getBytes(chunk));
    return bytes.toByteArray();
  }

  @Test
  void everyKindOfInputIsSentWhole(@TempDir Path folder) throws Exception {
    for (int size : new int[] {0, 1, 8192, 200_001}) {
      byte[] content = TestStream.bytes(0, size);
      File file = Files.write(folder.resolve("content"), content).toFile();
      for (ChunkedInput<ByteBuf> input :
          List.of(
              new ChunkedFile(file),
              new ChunkedNioFile(file, 1000),
              new ChunkedStream(new ByteArrayInputStream(content), 20_000),
              new ChunkedNioStream(Channels.newChannel(new ByteArrayInputStream(content))))) {
        assertThat(channel.writeAndFlush(input).isSuccess()).isTrue();
        assertThat(sent()).isEqualTo(content);
        assertThat(input.progress()).isEqualTo(size);
      }
    }
  }

  @Test
  void rangeIsSentAndAShortFileFailsClearly(@TempDir Path folder) throws Exception {
    Path file = Files.write(folder.resolve("content"), TestStream.bytes(0, 100));
    channel.writeOutbound(new ChunkedFile(new RandomAccessFile(file.toFile(), "r"), 10, 25, 7));
    assertThat(sent()).isEqualTo(TestStream.bytes(10, 25));
    assertThat(
            channel.writeAndFlush(new ChunkedNioFile(FileChannel.open(file), 0, 120, 60)).cause())
        .isInstanceOf(EOFException.class)
        .hasMessageContainingAll("100", "120");
    assertThat(sent()).hasSize(60);
  }

  @Test
  void laterWritesAndACloseWaitForASuspendedInput() {
    source.waitAt = 50;
    channel.writeAndFlush(source);
    channel.write(TestStream.buffer(100, 5));
    ChannelFuture closed = channel.close();
    assertThat(channel.write(TestStream.buffer(0, 1)).cause())
        .isInstanceOf(ClosedChannelException.class);
    assertThat(closed.isDone()).isFalse();
    source.waitAt = -1;
    handler.resumeTransfer();
    assertThat(sent()).isEqualTo(TestStream.bytes(0, 105));
    assertThat(closed.isSuccess()).isTrue();
    assertThat(source.closed).isTrue();
  }

  @Test
  void closeSendsUnflushedWritesOnAnUnwritableChannel() {
    channel.write(Unpooled.wrappedBuffer(new byte[1 << 20]));
    channel.write(source);
    assertThat(channel.close().isSuccess()).isTrue();
    assertThat(sent()).hasSize((1 << 20) + 100);
  }

  @Test
  void closeGivesUpAfterEightSecondsWithoutProgress() {
    channel.freezeTime();
    source.waitAt = 0;
    ChannelFuture written = channel.write(source);
    channel.close();
    for (int i = 0; i < 4; i++) {
      assertThat(channel.isOpen()).isTrue();
      channel.advanceTimeBy(2000, MILLISECONDS);
      channel.runPendingTasks();
    }
    assertThat(channel.isOpen()).isFalse();
    assertThat(written.cause()).hasMessageContaining("CLOSE_TIMEOUT_MILLIS");
    assertThat(source.closed).isTrue();
  }

  @Test
  void inputThatFailsMidwayClosesTheChannel() {
    source.failAt = 30;
    ChannelFuture written = channel.write(source);
    ChannelFuture behind = channel.writeAndFlush(TestStream.buffer(100, 5));
    assertThat(List.of(written, behind))
        .allSatisfy(each -> assertThat(each.cause()).hasMessage("broken"));
    assertThat(sent()).hasSize(30);
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void inputThatFailsOrIsCancelledBeforeItStartsIsSkipped() {
    source.failAt = 0;
    var cancelled = new Source(10, 1);
    ChannelFuture written = channel.write(source);
    channel.write(cancelled).cancel(false);
    channel.writeOutbound(TestStream.buffer(0, 5));
    assertThat(written.cause()).hasMessage("broken");
    assertThat(sent()).hasSize(5);
    assertThat(source.closed && cancelled.closed && channel.isOpen()).isTrue();
  }

  @Test
  void removalFailsWhatItCannotSend() {
    ChannelFuture written = channel.write(source);
    channel.pipeline().remove(handler);
    assertThat(written.cause()).hasMessageContaining("removed");
    assertThat(source.closed).isTrue();
  }

  @Test
  void neitherManyChunksNorAChainOfTransfersOverflowsTheStack() {
    channel.writeOutbound(new Source(50_000, 1));
    assertThat(sent()).hasSize(50_000);
    chain(20_000);
    assertThat(sent()).hasSize(20_000);
  }

  private void chain(int left) {
    if (left > 0)
      channel.writeAndFlush(
          new Source(1, 1), channel.newPromise().addListener(_ -> chain(left - 1)));
  }
}
