package io.eddy.benchmarks.micro;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Buffers from the default allocator. A call to an accessor benchmark covers the whole buffer. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Buffers extends Microbenchmark {
  @Param({"64", "16384"})
  public int size;

  @Param({"true", "false"})
  public boolean direct;

  private ByteBuf source;
  private ByteBuf target;
  private byte[] array;

  @Setup
  public void fill() {
    array = new byte[size];
    new Random(1).nextBytes(array);
    source = allocate().writeBytes(array);
    target = allocate();
  }

  @TearDown
  public void release() {
    source.release();
    target.release();
  }

  @Benchmark
  public ByteBuf allocateAndRelease() {
    return released(allocate());
  }

  @Benchmark
  public int getEachByte() {
    int sum = 0;
    for (int i = 0; i < size; i++) sum += source.getByte(i);
    return sum;
  }

  @Benchmark
  public ByteBuf setEachByte() {
    for (int i = 0; i < size; i++) target.setByte(i, i);
    return target;
  }

  @Benchmark
  public long writeAndReadLongs() {
    target.clear();
    for (int i = 0; i < size; i += Long.BYTES) target.writeLong(i);
    long sum = 0;
    while (target.isReadable()) sum += target.readLong();
    return sum;
  }

  @Benchmark
  public ByteBuf slice() {
    return source.slice(8, size - 8);
  }

  @Benchmark
  public ByteBuf retainedSliceAndRelease() {
    return released(source.retainedSlice(8, size - 8));
  }

  @Benchmark
  public ByteBuf copyAndRelease() {
    return released(source.copy());
  }

  @Benchmark
  public ByteBuf copyToBuffer() {
    return target.clear().writeBytes(source, 0, size);
  }

  @Benchmark
  public byte[] copyToArray() {
    source.getBytes(0, array);
    return array;
  }

  @Benchmark
  public ByteBuf copyFromArray() {
    return target.clear().writeBytes(array);
  }

  private ByteBuf allocate() {
    ByteBufAllocator allocator = ByteBufAllocator.DEFAULT;
    return direct ? allocator.directBuffer(size) : allocator.heapBuffer(size);
  }

  /** Returned to JMH, the object escapes as it would into a pipeline, so it is really allocated. */
  private static ByteBuf released(ByteBuf buffer) {
    buffer.release();
    return buffer;
  }
}
