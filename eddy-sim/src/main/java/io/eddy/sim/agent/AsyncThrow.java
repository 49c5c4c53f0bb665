package io.eddy.sim.agent;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.eddy.util.internal.Throwables;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * Throws an error on another thread, as a debugger can: with JVMTI's {@code StopThread}. Nothing
 * else ends a loop that calls no method. Only one thread may use this class.
 */
@SuppressWarnings("restricted")
public final class AsyncThrow {
  // Places in the function tables of jni.h and jvmti.h, from zero.
  private static final int GET_ENV = 6;
  private static final int FIND_CLASS = 6;
  private static final int NEW_GLOBAL_REF = 21;
  private static final int DELETE_GLOBAL_REF = 22;
  private static final int GET_STATIC_FIELD_ID = 144;
  private static final int GET_STATIC_OBJECT_FIELD = 145;
  private static final int STOP_THREAD = 6;
  private static final int ADD_CAPABILITIES = 141;

  private static final int JNI_VERSION_1_8 = 0x00010008;
  private static final int JVMTI_VERSION_1_2 = 0x30010200;
  private static final long CAN_SIGNAL_THREAD = 1L << 10;

  /** Past the count at which the JDK specializes a method handle. */
  private static final int REHEARSALS = 1000;

  /** A function ignores the registers of the arguments that it does not take. */
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private final long jni;
  private final long jvmti;
  private final long gate;
  private final long parcel;

  /** For use on the calling thread. */
  public AsyncThrow() {
    try (Arena arena = Arena.ofConfined()) {
      long out = arena.allocate(JAVA_LONG).address();
      MemorySegment findJvm =
          SymbolLookup.libraryLookup(System.mapLibraryName("jvm"), arena)
              .findOrThrow("JNI_GetCreatedJavaVMs");
      check(call(findJvm, out, 1, 0, 0));
      long jvm = read(out);
      // Any native method ends this thread's local references, and linking a call runs some.
      for (int i = 0; i < REHEARSALS; i++) check(call(jvm, GET_ENV, out, JNI_VERSION_1_8, 0));
      jni = read(out);
      check(call(jvm, GET_ENV, out, JVMTI_VERSION_1_2, 0));
      jvmti = read(out);
      long capabilities = arena.allocateFrom(JAVA_LONG, CAN_SIGNAL_THREAD, 0).address();
      check(call(jvmti, ADD_CAPABILITIES, capabilities, 0, 0));
      gate = globalResultOf(FIND_CLASS, text(arena, Gate.NAME.replace('.', '/')), 0);
      long type = text(arena, Object.class.descriptorString());
      parcel = call(jni, GET_STATIC_FIELD_ID, gate, text(arena, Gate.PARCEL), type);
    }
  }

  /**
   * Throws in whatever code the platform thread is running or carrying, and sets its interrupt
   * status. Native code gets the error only when it returns.
   */
  public void throwOn(Thread thread, Error error) {
    long target = referenceTo(thread);
    long thrown = referenceTo(error);
    long status = call(jvmti, STOP_THREAD, target, thrown, 0);
    var _ = call(jni, DELETE_GLOBAL_REF, target, 0, 0);
    var _ = call(jni, DELETE_GLOBAL_REF, thrown, 0, 0);
    check(status);
  }

  private long referenceTo(Object object) {
    var field = Internals.field(Internals.type(Gate.NAME), Gate.PARCEL);
    field.setVolatile(object);
    long reference = globalResultOf(GET_STATIC_OBJECT_FIELD, gate, parcel);
    field.setVolatile((Object) null);
    return reference;
  }

  private long globalResultOf(int function, long first, long second) {
    return call(jni, NEW_GLOBAL_REF, call(jni, function, first, second, 0), 0, 0);
  }

  private static long text(Arena arena, String text) {
    return arena.allocateFrom(text).address();
  }

  private static long read(long address) {
    return MEMORY.get(JAVA_LONG, address);
  }

  private static long call(long env, int function, long first, long second, long third) {
    long address = read(read(env) + (long) function * Long.BYTES);
    return call(MemorySegment.ofAddress(address), env, first, second, third);
  }

  private static long call(MemorySegment function, long a, long b, long c, long d) {
    try {
      return (long) CALL.invokeExact(function, a, b, c, d);
    } catch (Throwable thrown) {
      throw Throwables.sneak(thrown);
    }
  }

  private static void check(long status) {
    if ((int) status != 0) throw new IllegalStateException("The JVM gave error " + (int) status);
  }
}
