package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Libssl.CRYPTO_free;
import static io.eddy.openssl.internal.Libssl.CRYPTO_malloc;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;

/** Unchecked access to C's memory, by address. */
@SuppressWarnings("restricted")
final class CMemory {
  /** Frees what a program has dropped without a release. */
  static final Cleaner CLEANER =
      Cleaner.create(Thread.ofVirtual().name("eddy-openssl-cleaner").factory());

  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private CMemory() {}

  /** From OpenSSL's allocator, so OpenSSL may be the one to free it. */
  static long allocate(int size) {
    return made(CRYPTO_malloc.call(Math.max(size, 1), 0, 0));
  }

  /** Ignores 0. */
  static void free(long address) {
    if (address != 0) CRYPTO_free.call(address, 0, 0);
  }

  /** Checks the result of a function that fails only for lack of memory. */
  static long made(long address) {
    if (address == 0) throw new OutOfMemoryError("OpenSSL is out of native memory");
    return address;
  }

  static long copy(Arena arena, byte[] bytes) {
    return arena.allocateFrom(JAVA_BYTE, bytes).address();
  }

  static long copy(Arena arena, String text) {
    return arena.allocateFrom(text).address();
  }

  /** Room for a pointer or a number that a function gives back. It starts as 0. */
  static long slot(Arena arena) {
    return arena.allocate(Long.BYTES, Long.BYTES).address();
  }

  static ByteBuffer view(long address, int length) {
    return ALL.asSlice(address, length).asByteBuffer();
  }

  static int getUnsignedByte(long address) {
    return Byte.toUnsignedInt(ALL.get(JAVA_BYTE, address));
  }

  static int getInt(long address) {
    return ALL.get(JAVA_INT_UNALIGNED, address);
  }

  static long getLong(long address) {
    return ALL.get(JAVA_LONG_UNALIGNED, address);
  }

  static byte[] getBytes(long address, int length) {
    return ALL.asSlice(address, length).toArray(JAVA_BYTE);
  }

  /** Null gives the empty string. */
  static String getString(long address) {
    return address == 0 ? "" : ALL.getString(address);
  }

  static void putByte(long address, int value) {
    ALL.set(JAVA_BYTE, address, (byte) value);
  }

  static void putInt(long address, int value) {
    ALL.set(JAVA_INT_UNALIGNED, address, value);
  }

  static void putLong(long address, long value) {
    ALL.set(JAVA_LONG_UNALIGNED, address, value);
  }

  static void putBytes(long address, byte[] bytes) {
    MemorySegment.copy(bytes, 0, ALL, JAVA_BYTE, address, bytes.length);
  }
}
