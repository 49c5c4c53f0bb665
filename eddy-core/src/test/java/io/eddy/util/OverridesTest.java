package io.eddy.util;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.buffer.ByteBufInputStream;
import io.eddy.buffer.ByteBufOutputStream;
import io.eddy.buffer.DefaultByteBufHolder;
import io.eddy.buffer.PooledByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.DefaultAddressedEnvelope;
import io.eddy.util.concurrent.DefaultPromise;
import io.eddy.util.concurrent.FailedFuture;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.FutureListener;
import io.eddy.util.concurrent.GenericFutureListener;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.concurrent.SucceededFuture;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A subclass that overrides several related methods sees each call once. */
class OverridesTest {
  private final List<String> calls = new ArrayList<>();

  private final class Watched extends DefaultPromise<String> {
    @Override
    public boolean trySuccess(String result) {
      calls.add("trySuccess");
      return super.trySuccess(result);
    }

    @Override
    public boolean tryFailure(Throwable cause) {
      calls.add("tryFailure");
      return super.tryFailure(cause);
    }

    @Override
    public Promise<String> addListener(
        GenericFutureListener<? extends Future<? super String>> listener) {
      calls.add("addListener");
      return super.addListener(listener);
    }

    @Override
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
      calls.add("await");
      return super.await(timeout, unit);
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void aPromisesMethodsDoNotCallEachOther() throws Exception {
    FutureListener<String> listener = _ -> calls.add("told");
    Promise<String> promise = new Watched().addListeners(listener).setSuccess("a").sync();
    assertThat(promise.await(1) && promise.awaitUninterruptibly(1, SECONDS)).isTrue();
    assertThat(promise.get(1, SECONDS)).isEqualTo("a");
    assertThat(new Watched().setFailure(new IOException()).cause()).isInstanceOf(IOException.class);
    assertThat(calls).containsExactly("told");
  }

  @Test
  void aFinishedFutureNeedsNoExecutor() {
    new SucceededFuture<>(null, null).addListener(done -> calls.add("" + done.isSuccess()));
    new FailedFuture<>(null, new IOException())
        .addListener(done -> calls.add("" + done.isSuccess()));
    assertThat(calls).containsExactly("true", "false");
  }

  @Test
  void countingByOneDoesNotCallTheGeneralMethods() {
    var counted =
        new AbstractReferenceCounted() {
          @Override
          protected void deallocate() {
            calls.add("deallocate");
            setRefCnt(1);
          }

          @Override
          public ReferenceCounted touch(Object hint) {
            return this;
          }

          @Override
          public ReferenceCounted retain(int increment) {
            throw new AssertionError();
          }

          @Override
          public boolean release(int decrement) {
            throw new AssertionError();
          }
        };
    var envelope =
        new DefaultAddressedEnvelope<Object, SocketAddress>(counted, null) {
          @Override
          public boolean release(int decrement) {
            throw new AssertionError();
          }
        };
    assertThat(envelope.retain().release()).isFalse();
    assertThat(envelope.release()).isTrue();
    assertThat(calls).containsExactly("deallocate");
    assertThat(counted.refCnt()).isOne();

    var holder =
        new DefaultByteBufHolder(Unpooled.buffer()) {
          @Override
          public ByteBufHolder retain(int increment) {
            throw new AssertionError();
          }
        };
    assertThat(holder.retain().refCnt()).isEqualTo(2);
  }

  @Test
  void anAllocatorsShortFormsReachTheOverrideOfTheirKind() {
    var allocator =
        new PooledByteBufAllocator(false) {
          @Override
          public ByteBuf heapBuffer() {
            calls.add("default");
            return super.heapBuffer();
          }

          @Override
          public ByteBuf heapBuffer(int initialCapacity) {
            calls.add("sized");
            return super.heapBuffer(initialCapacity);
          }
        };
    allocator.buffer().release();
    allocator.buffer(1).release();
    assertThat(calls).containsExactly("default", "sized");
  }

  @Test
  void numbersDoNotPassThroughAStreamsArrayMethods() throws IOException {
    ByteBuf bytes = Unpooled.buffer();
    var out =
        new ByteBufOutputStream(bytes) {
          @Override
          public void write(byte[] source, int offset, int length) {
            throw new AssertionError();
          }
        };
    out.writeInt(7);
    out.writeLong(Double.doubleToLongBits(1.5));
    out.write(new byte[] {-1});
    var in =
        new ByteBufInputStream(bytes) {
          @Override
          public int read(byte[] target, int offset, int length) {
            throw new AssertionError();
          }
        };
    assertThat(List.of(in.readInt(), in.readDouble(), in.readUnsignedByte()))
        .isEqualTo(List.of(7, 1.5, 255));
  }
}
