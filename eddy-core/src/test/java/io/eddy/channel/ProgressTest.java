package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgressTest extends OnEveryDriver {
  private final List<Long> progress = new CopyOnWriteArrayList<>();
  private final Set<Long> totals = ConcurrentHashMap.newKeySet();

  private ChannelProgressivePromise watched(Channel channel) {
    return channel
        .newProgressivePromise()
        .addListener(
            new ChannelProgressiveFutureListener() {
              @Override
              public void operationProgressed(
                  ChannelProgressiveFuture future, long sent, long total) {
                if (channel.eventLoop().inEventLoop() && !future.isDone()) progress.add(sent);
                totals.add(total);
              }

              @Override
              public void operationComplete(ChannelProgressiveFuture future) {}
            });
  }

  private void sendBehindAnotherWrite(Object message) throws Exception {
    var wire = net.wire(net.loop(), _ -> {});
    wire.channel().write(TestStream.buffer(0, 100));
    ChannelFuture written = wire.channel().writeAndFlush(message, watched(wire.channel()));
    net.until("some is sent", () -> !progress.isEmpty());
    assertThat(progress.getLast()).isLessThan(2L * MB);
    wire.peer().receive(100 + 2 * MB);
    written.sync();
    assertThat(progress).isSorted().doesNotHaveDuplicates().endsWith(2L * MB);
    assertThat(totals).containsExactly(2L * MB);
  }

  @Test
  void aBufferReportsItsOwnBytesAsTheyLeave() throws Exception {
    sendBehindAnotherWrite(TestStream.buffer(100, 2 * MB));
  }

  @Test
  void aFileRegionReportsItsOwnBytesAsTheyLeave(@TempDir Path folder) throws Exception {
    Path file = Files.write(folder.resolve("data"), TestStream.bytes(100, 2 * MB));
    sendBehindAnotherWrite(new DefaultFileRegion(file.toFile(), 0, 2 * MB));
  }

  @Test
  void aListenerMayCloseTheChannelHalfWay() throws Exception {
    var wire = net.wire(net.loop(), _ -> {});
    Channel channel = wire.channel();
    var promise =
        channel
            .newProgressivePromise()
            .addListener(
                new ChannelProgressiveFutureListener() {
                  @Override
                  public void operationProgressed(
                      ChannelProgressiveFuture future, long sent, long total) {
                    channel.close();
                  }

                  @Override
                  public void operationComplete(ChannelProgressiveFuture future) {}
                });
    channel.writeAndFlush(TestStream.buffer(0, 2 * MB), promise);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(2 * MB);
    assertThat(promise.await().isSuccess()).isTrue();
  }

  @Test
  void progressIsRefusedPastTheTotalAndOnceDone() {
    var promise = net.loop().next().<Void>newProgressivePromise();
    assertThat(promise.tryProgress(5, -1)).isTrue();
    assertThat(promise.tryProgress(5, 4)).isFalse();
    assertThatThrownBy(() -> promise.setProgress(-1, 4))
        .isInstanceOf(IllegalArgumentException.class);
    promise.setSuccess(null);
    assertThatThrownBy(() -> promise.setProgress(1, 4)).isInstanceOf(IllegalStateException.class);
  }
}
