package io.eddy.internal.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Unchecked access to structures that are shared with the kernel, in the machine's byte order. */
@SuppressWarnings("restricted")
public final class Memory {
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_SHARED = 1;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;

  private Memory() {}

  /** Zeroed pages, to be given to {@link Resources#mapping}. */
  public static long map(long size) throws IOException {
    return map(size, MAP_PRIVATE_ANONYMOUS, -1, 0);
  }

  public static long mapShared(long size, int fd, long offset) throws IOException {
    return map(size, MAP_SHARED, fd, offset);
  }

  private static long map(long size, int flags, int fd, long offset) throws IOException {
    long address = Syscall.MMAP.call(0, size, PROT_READ_WRITE, flags, fd, offset);
    Syscall.MMAP.check(address);
    return address;
  }

  static void unmap(long address, long size) {
    Syscall.MUNMAP.call(address, size, 0);
  }

  static ByteBuffer view(long address, int size) {
    return ALL.asSlice(address, size).asByteBuffer();
  }

  public static short getShort(long address) {
    return ALL.get(JAVA_SHORT_UNALIGNED, address);
  }

  public static int getInt(long address) {
    return ALL.get(JAVA_INT_UNALIGNED, address);
  }

  public static long getLong(long address) {
    return ALL.get(JAVA_LONG_UNALIGNED, address);
  }

  public static void putShort(long address, int value) {
    ALL.set(JAVA_SHORT_UNALIGNED, address, (short) value);
  }

  public static void putInt(long address, int value) {
    ALL.set(JAVA_INT_UNALIGNED, address, value);
  }

  public static void putLong(long address, long value) {
    ALL.set(JAVA_LONG_UNALIGNED, address, value);
  }

  /** The size is a multiple of 8. */
  public static void zero(long address, int size) {
    for (int i = 0; i < size; i += Long.BYTES) putLong(address + i, 0);
  }

  static byte[] getBytes(long address, int length) {
    byte[] bytes = new byte[length];
    MemorySegment.copy(ALL, JAVA_BYTE, address, bytes, 0, length);
    return bytes;
  }

  static void putBytes(long address, byte[] bytes) {
    MemorySegment.copy(bytes, 0, ALL, JAVA_BYTE, address, bytes.length);
  }

  static String getString(long address) {
    return ALL.getString(address);
  }

  /** Writes a {@code struct timespec}. */
  public static long putTimespec(long address, long nanos) {
    putLong(address, nanos / 1_000_000_000);
    putLong(address + 8, nanos % 1_000_000_000);
    return address;
  }
}
