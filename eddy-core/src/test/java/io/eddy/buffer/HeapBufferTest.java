package io.eddy.buffer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.internal.memory.Pin;
import io.eddy.internal.memory.Pins;
import io.eddy.testkit.Await;
import io.eddy.testkit.Garbage;
import io.eddy.util.IllegalReferenceCountException;
import java.lang.ref.WeakReference;
import java.nio.ReadOnlyBufferException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays behind buffers: their reuse, and those of composites. */
class HeapBufferTest {
  private static final ByteBufAllocator POOLED = PooledByteBufAllocator.DEFAULT;
  private static final int SIZE = 50_000;

  private static ByteBuf text(String text) {
    return Unpooled.copiedBuffer(text, US_ASCII);
  }

  @ParameterizedTest
  @ValueSource(ints = {8 << 10, 10_000, 512 << 10, 1_000_001})
  void aReleasedArrayServesAgainWipedAndTheOldBufferThrows(int size) {
    ByteBuf first = POOLED.heapBuffer(size);
    ByteBuf view = first.slice(0, 1);
    byte[] array = first.array();
    Arrays.fill(array, (byte) 7);
    first.release();
    ByteBuf second = POOLED.heapBuffer(size);
    assertThat(second.array()).isSameAs(array);
    assertThat(Arrays.mismatch(array, new byte[array.length])).isEqualTo(-1);
    assertThat(second.capacity()).isEqualTo(size);
    assertThatThrownBy(() -> view.getByte(0)).isInstanceOf(IllegalReferenceCountException.class);
    assertThatThrownBy(first::array).isInstanceOf(IllegalReferenceCountException.class);
    second.release();
  }

  /** Programs skip a copy when a buffer is all of its array, and keep that past the release. */
  @ParameterizedTest
  @ValueSource(ints = {8 << 10, 10_000, 512 << 10, 2 << 20})
  void anArrayThatWillBeReusedIsNeverAllOfABuffer(int size) {
    ByteBuf buffer = POOLED.heapBuffer(size);
    assertThat(buffer.array().length).isGreaterThan(buffer.capacity());
    buffer.capacity(buffer.array().length);
    assertThat(buffer.array().length).isGreaterThan(buffer.capacity());
    buffer.release();
  }

  @Test
  void growingKeepsTheBytesAndGivesUpTheOldArray() {
    ByteBuf growing = POOLED.heapBuffer(SIZE).writeLong(42);
    byte[] outgrown = growing.array();
    growing.capacity(4 * SIZE);
    assertThat(POOLED.heapBuffer(SIZE).array()).isSameAs(outgrown);
    assertThat(growing.readLong()).isEqualTo(42);
  }

  @Test
  void anUnpooledOrAQueuedArrayIsNotReused() {
    ByteBuf unpooled = Unpooled.buffer(SIZE);
    ByteBuf queued = POOLED.heapBuffer(SIZE).writeByte(1);
    assertThat(unpooled.array()).hasSize(SIZE);
    List<byte[]> arrays = List.of(unpooled.array(), queued.array());
    List<Pin> pins = new ArrayList<>();
    BufferInternals.visitReadable(
        queued, (piece, _, _) -> pins.add(new Pins(_ -> {}).pin(piece, _ -> {})));
    unpooled.release();
    queued.release();
    assertThat(arrays.contains(POOLED.heapBuffer(SIZE).array())).isFalse();
    pins.forEach(Pin::unpin);
  }

  @Test
  void theCollectorTakesLeakedAndSpareArrays() {
    var leaked = new WeakReference<>(POOLED.heapBuffer(SIZE).array());
    ByteBuf released = POOLED.heapBuffer(SIZE);
    var spare = new WeakReference<>(released.array());
    released.release();
    Await.until(
        "both are gone",
        () -> {
          Garbage.collect();
          return leaked.refersTo(null) && spare.refersTo(null);
        });
    assertThat(POOLED.heapBuffer(SIZE).capacity()).isEqualTo(SIZE);
  }

  @Test
  void aCompositeOfOneHeapBufferHasItsArray() {
    CompositeByteBuf whole = Unpooled.compositeBuffer();
    assertThat(whole.array()).isEmpty();
    whole.addComponent(true, text("abc").skipBytes(1));
    assertThat(whole.array()[whole.slice(1, 1).arrayOffset()]).isEqualTo((byte) 'c');
    assertThat(whole.addComponent(true, text("d")).hasArray()).isFalse();
    assertThatThrownBy(whole::array).isInstanceOf(UnsupportedOperationException.class);
    assertThat(whole.consolidate().hasArray()).isTrue();
    assertThat(new String(whole.array(), whole.arrayOffset(), 3, US_ASCII)).isEqualTo("bcd");

    ByteBuf guarded = Unpooled.compositeBuffer().addComponent(text("a").asReadOnly());
    assertThat(guarded.hasArray()).isFalse();
    assertThatThrownBy(guarded::array).isInstanceOf(ReadOnlyBufferException.class);
  }

  @Test
  void aCompositeCopiesNothingIfTheArrayIsTooShort() {
    ByteBuf whole = Unpooled.wrappedBuffer(text("ab"), text("cd"));
    byte[] tooShort = new byte[3];
    assertThatThrownBy(() -> whole.getBytes(0, tooShort, 0, 4))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> whole.setBytes(0, tooShort, 0, 4))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(tooShort).containsOnly(0);
    assertThat(whole.toString(US_ASCII)).isEqualTo("abcd");
  }

  @Test
  void anUnmodifiableBufferIsReadOnlyEvenAsACopyAndUnwrapsToItsSource() {
    ByteBuf part = text("ab");
    assertThat(Unpooled.unmodifiableBuffer(part).unwrap()).isSameAs(part);
    assertThat(part.slice().duplicate().unwrap()).isSameAs(part);
    ByteBuf slice = part.slice(1, 1);
    assertThat(slice.asReadOnly().unwrap()).isSameAs(slice);
    assertThat(Unpooled.unreleasableBuffer(slice).unwrap()).isSameAs(slice);
    assertThat(part.unwrap()).isNull();
    assertThat(Unpooled.EMPTY_BUFFER.unwrap()).isNull();
    ByteBuf whole = Unpooled.unmodifiableBuffer(part, text("cd"));
    assertThat(whole.toString(US_ASCII)).isEqualTo("abcd");
    assertThat(whole.nioBuffer().isReadOnly()).isTrue();
    assertThatThrownBy(() -> whole.setByte(0, 1)).isInstanceOf(ReadOnlyBufferException.class);
    whole.release();
    assertThat(part.refCnt()).isZero();
  }
}
