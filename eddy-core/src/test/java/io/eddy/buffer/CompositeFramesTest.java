package io.eddy.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.TestStream;
import io.eddy.util.internal.Reader;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A composite that is filled at the back and consumed from the front, as decoders do. */
class CompositeFramesTest {
  @Test
  void touchingAFrameVisitsOnlyItsOwnParts() {
    CompositeByteBuf inner = Unpooled.compositeBuffer(1000);
    for (int i = 0; i < 100; i++) inner.addComponent(true, TestStream.buffer(16L * i, 16));
    ByteBuf outer = Unpooled.compositeBuffer().addComponent(true, inner);
    var visits = new AtomicInteger();
    Reader reader = () -> "handler " + visits.incrementAndGet();
    outer.slice(808, 16).touch(reader);
    assertThat(visits).hasValue(2);
    outer.touch(reader);
    assertThat(visits).hasValue(102);
    outer.release();
  }

  @Test
  void aNullEndsAListOfComponentsAndTheRestAreReleased() {
    ByteBuf unused = TestStream.buffer(0, 1);
    ByteBuf whole =
        Unpooled.compositeBuffer().addComponents(true, TestStream.buffer(0, 2), null, unused);
    assertThat(whole.readableBytes()).isEqualTo(2);
    assertThat(unused.refCnt()).isZero();
    whole.release();
  }

  @Test
  void itIsDirectOnceItsHeapPartsAreGone() {
    CompositeByteBuf whole =
        Unpooled.compositeBuffer()
            .addComponents(true, Unpooled.copyInt(1), TestStream.buffer(0, 4));
    assertThat(whole.isDirect()).isFalse();
    assertThat(whole.skipBytes(4).discardReadComponents().isDirect()).isTrue();
    whole.release();
  }

  @Test
  void bytesKeepTheirPlacesWhileTheFrontIsDiscarded() {
    var random = new Random(1);
    CompositeByteBuf whole = Unpooled.compositeBuffer(40);
    long written = 0;
    long read = 0;
    for (int i = 0; i < 5000; i++) {
      int length = random.nextInt(20);
      whole.addComponent(true, TestStream.buffer(written, length));
      written += length;
      byte[] frame = new byte[Math.min(random.nextInt(20), whole.readableBytes())];
      whole.readBytes(frame);
      assertThat(frame).isEqualTo(TestStream.bytes(read, frame.length));
      read += frame.length;
      if (random.nextBoolean()) whole.discardReadComponents();
      else whole.discardReadBytes();
      assertThat(whole.capacity()).isEqualTo(whole.writerIndex());
    }
    whole.release();
  }

  @Test
  void moreThanFourGibibytesCanPassThrough() {
    byte[] step = TestStream.bytes(0, 1 << 20);
    CompositeByteBuf whole =
        Unpooled.compositeBuffer().addComponent(true, Unpooled.wrappedBuffer(step));
    for (int i = 0; i < 5000; i++) {
      whole
          .addComponent(true, Unpooled.wrappedBuffer(step))
          .skipBytes(step.length)
          .discardReadBytes();
      assertThat(whole.getByte(9)).isEqualTo(step[9]);
    }
    whole.release();
  }
}
