package io.eddy.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Pin;
import io.eddy.internal.memory.Pins;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.TestStream;
import io.eddy.util.ByteProcessor;
import io.eddy.util.IllegalReferenceCountException;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Buffers cannot betray. */
class BufferSafetyTest {
  private static final ByteBufAllocator POOL = ByteBufAllocator.DEFAULT;

  @Test
  void aReleasedBufferAndEveryViewOfItThrow() {
    ByteBuf buffer = TestStream.buffer(0, 100);
    ByteBuf retained = buffer.retainedSlice();
    ByteBuf composite = Unpooled.compositeBuffer().addComponent(true, buffer.slice());
    List<ByteBuf> stale =
        List.of(
            buffer,
            buffer.slice(),
            buffer.duplicate(),
            buffer.asReadOnly(),
            retained,
            retained.slice(),
            composite,
            Unpooled.unreleasableBuffer(buffer));
    retained.release();
    assertThatThrownBy(retained::readByte).isInstanceOf(IllegalReferenceCountException.class);
    buffer.release();
    ByteBuf next = TestStream.buffer(100, 100);
    for (ByteBuf each : stale) {
      for (Consumer<ByteBuf> use :
          List.<Consumer<ByteBuf>>of(
              ByteBuf::readByte, ByteBuf::nioBuffer, ByteBuf::copy, view -> view.setByte(0, 1))) {
        assertThatThrownBy(() -> use.accept(each))
            .isInstanceOf(IllegalReferenceCountException.class);
      }
    }
    assertThatThrownBy(buffer::retain).isInstanceOf(IllegalReferenceCountException.class);
    assertThatThrownBy(buffer::release).isInstanceOf(IllegalReferenceCountException.class);
    next.release();
  }

  @Test
  void aRetainedViewKeepsItsBytesHoweverLongTheChain() {
    ByteBuf view = TestStream.buffer(0, 8);
    for (int i = 0; i < 100_000; i++) {
      ByteBuf next = view.retainedDuplicate();
      assertThat(view.release()).isFalse();
      view = next;
    }
    assertThat(ByteBufUtil.getBytes(view)).isEqualTo(TestStream.bytes(0, 8));
    assertThat(view.release()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64, 1000, 70_000, 3_000_000})
  void aNewOrGrownBufferShowsOnlyZeros(int size) {
    for (int used : new int[] {size, 4 * size}) TestStream.buffer(0, used).release();
    ByteBuf fresh = POOL.buffer(size / 2 + 1).capacity(size).capacity(4 * size);
    assertThat(fresh.isDirect()).isTrue();
    assertThat(fresh.forEachByte(0, fresh.capacity(), ByteProcessor.FIND_NON_NUL)).isEqualTo(-1);
    fresh.release();
  }

  @Test
  void pinnedMemoryIsNotReusedWhateverHappensToTheBuffer() {
    FlatStorage storage = FlatStorage.pooled(4096, Integer.MAX_VALUE);
    ByteBuf buffer = BufferInternals.wrap(storage).setBytes(0, TestStream.bytes(0, 4096));
    ByteBuffer sending = storage.bytes();
    List<Long> charges = new ArrayList<>();
    var pins = new Pins(charges::add);
    var otherBudget = new Pins(charges::add);
    List<Pin> held =
        Stream.of(pins, pins, otherBudget).map(by -> by.pin(storage, charges::add)).toList();
    buffer.capacity(100_000).release();
    ByteBuf next = TestStream.buffer(1, 4096);
    assertThat(sending).isEqualTo(ByteBuffer.wrap(TestStream.bytes(0, 4096)));
    held.forEach(Pin::unpin);
    assertThat(charges).containsExactly(4096L, 4096L, -4096L, -4096L);
    next.release();
  }

  @Test
  void aReadOnlyViewCannotBeWrittenByAnyRoute() {
    ByteBuf view = Unpooled.buffer().writeInt(1).asReadOnly();
    assertThat(view.hasArray() || view.isWritable()).isFalse();
    for (Runnable write :
        List.<Runnable>of(
            () -> view.writeByte(1),
            () -> view.slice().setByte(0, 1),
            () -> view.nioBuffer().put((byte) 1),
            view::array,
            () -> Unpooled.compositeBuffer().addComponent(view).setInt(0, 1))) {
      assertThatThrownBy(write::run).isInstanceOf(ReadOnlyBufferException.class);
    }
  }

  @Test
  void aCompositeReleasesWhatItDropsAndKeepsToItsLimit() {
    CompositeByteBuf composite = POOL.compositeBuffer(4);
    for (int i = 0; i < 1000; i++) composite.addComponent(true, TestStream.buffer(10L * i, 10));
    assertThat(composite.numComponents()).isLessThanOrEqualTo(4);
    assertThat(ByteBufUtil.getBytes(composite)).isEqualTo(TestStream.bytes(0, 10_000));
    ByteBuf refused = POOL.buffer();
    assertThatThrownBy(() -> composite.addComponent(99, refused))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(refused.refCnt()).isZero();
    assertThat(composite.skipBytes(10_000).discardReadComponents().numComponents()).isZero();
    composite.release();
  }

  @Test
  void leakingCostsSpeedAndNotTheProcess() throws Exception {
    ChildJvm child =
        ChildJvm.run(
            Leaker.class,
            List.of(
                "-Xmx64m",
                "-XX:MaxDirectMemorySize=32m",
                "-XX:+DisableExplicitGC",
                "-XX:+UseSerialGC",
                "-XX:MaxTenuringThreshold=1",
                "-Dio.eddy.leakDetection.level=paranoid"));
    assertThat(child.output())
        .contains("LEAK: ", "Leaker.main", "fell back: true, came back: true, export intact: true");
    assertThat(child.exitCode()).isZero();
  }

  static final class Leaker {
    public static void main(String[] arguments) {
      ByteBuffer exported = TestStream.buffer(0, 64 << 10).nioBuffer();
      List<ByteBuf> kept = new ArrayList<>();
      do kept.add(POOL.buffer(64 << 10));
      while (kept.getLast().isDirect());
      boolean fellBack = kept.size() < 512;
      kept.clear();
      boolean cameBack = false;
      for (int i = 0; i < 30_000; i++) {
        ByteBuf leaked = POOL.buffer(64 << 10).writeZero(100);
        cameBack |= leaked.isDirect();
        if (!cameBack) kept.add(leaked); // Old garbage makes the collector look at everything.
        if (kept.size() > 300) kept.clear();
      }
      boolean intact = exported.equals(ByteBuffer.wrap(TestStream.bytes(0, 64 << 10)));
      System.out.println(
          "fell back: " + fellBack + ", came back: " + cameBack + ", export intact: " + intact);
    }
  }
}
