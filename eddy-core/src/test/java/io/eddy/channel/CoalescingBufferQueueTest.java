package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CoalescingBufferQueueTest {
  private final EmbeddedChannel channel = new EmbeddedChannel();

  @Test
  void piecesOfAnySizeKeepTheStreamAndEndEachWriteWithItsLastByte() {
    for (int piece = 1; piece <= 31; piece++) {
      var queue = new CoalescingBufferQueue(channel);
      List<ChannelPromise> writes = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        writes.add(channel.newPromise());
        queue.add(TestStream.buffer(10L * i, 10), writes.getLast());
      }
      for (int taken = 0; !queue.isEmpty(); ) {
        ChannelPromise sent = channel.newPromise();
        ByteBuf bytes = queue.remove(piece, sent);
        assertThat(ByteBufUtil.getBytes(bytes))
            .isEqualTo(TestStream.bytes(taken, Math.min(piece, 30 - taken)));
        taken += bytes.readableBytes();
        bytes.release();
        sent.setSuccess();
        assertThat(writes.stream().filter(ChannelPromise::isSuccess)).hasSize(taken / 10);
        assertThat(queue.readableBytes()).isEqualTo(30 - taken);
      }
    }
  }

  @Test
  void countsTowardsWritabilityOnlyIfAskedAndFailsWhatIsLeft() {
    for (boolean counts : List.of(false, true)) {
      var queue = new CoalescingBufferQueue(channel, 4, counts);
      ByteBuf bytes = TestStream.buffer(0, 100_000);
      ChannelPromise write = channel.newPromise();
      queue.add(bytes, write);
      assertThat(channel.isWritable()).isEqualTo(!counts);
      queue.releaseAndFailAll(new IOException("gone"));
      channel.runPendingTasks();
      assertThat(write.cause()).hasMessage("gone");
      assertThat(bytes.refCnt()).isZero();
      assertThat(channel.isWritable()).isTrue();
    }
  }

  @Test
  void anEmptyWriteEndsWithTheNextPiece() {
    var queue = new CoalescingBufferQueue(channel);
    ChannelPromise write = channel.newPromise();
    queue.add(Unpooled.EMPTY_BUFFER, write);
    assertThat(queue.remove(0, channel.newPromise().setSuccess()).isReadable()).isFalse();
    assertThat(write.isSuccess()).isTrue();
  }
}
