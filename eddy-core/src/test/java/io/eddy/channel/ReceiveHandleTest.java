package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class ReceiveHandleTest extends OnEveryDriver {
  @Test
  void aHandleIsToldOfEachBufferAndRound() throws Exception {
    Queue<String> calls = new ConcurrentLinkedQueue<>();
    var fixed = (RecvByteBufAllocator.ExtendedHandle) new FixedRecvByteBufAllocator(4).newHandle();
    var watched =
        new RecvByteBufAllocator.DelegatingHandle(fixed) {
          @Override
          public void reset(ChannelConfig config) {
            calls.add("reset");
          }

          @Override
          public void incMessagesRead(int count) {
            calls.add(lastBytesRead() + " of " + attemptedBytesRead());
          }

          @Override
          public void readComplete() {
            calls.add("complete");
          }
        };
    var recorder = new Recorder();
    net.wire(
            net.loop(),
            fresh -> {
              fresh.setOption(ChannelOption.RCVBUF_ALLOCATOR, () -> watched);
              fresh.pipeline().addLast(recorder);
            })
        .peer()
        .send(6);
    net.until("all has arrived", () -> recorder.received() == 6);
    assertThat(calls).containsExactly("reset", "4 of 4", "2 of 4", "complete");
  }
}
