package io.eddy.sim.agent;

import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.invoke.MethodType.methodType;

import io.eddy.util.internal.Throwables;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reaches the JDK's private members, without opening them to the program under test. */
public final class Internals {
  static final Lookup LOOKUP = trustedLookup();

  private Internals() {}

  /** Opens {@code java.lang.invoke} to a module that holds one class, made for the purpose. */
  private static Lookup trustedLookup() {
    var returnsLookup = MethodTypeDesc.of(CD_MethodHandles_Lookup);
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of("Key"),
                key ->
                    key.withMethodBody(
                        "lookup",
                        returnsLookup,
                        ACC_PUBLIC | ACC_STATIC,
                        code ->
                            code.invokestatic(CD_MethodHandles, "lookup", returnsLookup)
                                .areturn()));
    Class<?> key =
        new ClassLoader() {
          Class<?> define() {
            return defineClass("Key", bytes, 0, bytes.length);
          }
        }.define();
    Agent.instrumentation()
        .redefineModule(
            Object.class.getModule(),
            Set.of(),
            Map.of(),
            Map.of("java.lang.invoke", Set.of(key.getModule())),
            Set.of(),
            Map.of());
    try {
      var asKey = (Lookup) key.getMethod("lookup").invoke(null);
      Field trusted = Lookup.class.getDeclaredField("IMPL_LOOKUP");
      call(
          asKey.findVirtual(Field.class, "setAccessible", methodType(void.class, boolean.class)),
          trusted,
          true);
      return (Lookup) trusted.get(null);
    } catch (ReflectiveOperationException missing) {
      throw unsupported(missing);
    }
  }

  public static Class<?> type(String name) {
    try {
      return Class.forName(name, false, ClassLoader.getPlatformClassLoader());
    } catch (ClassNotFoundException missing) {
      throw unsupported(missing);
    }
  }

  /** It can write to a final field too. */
  public static VarHandle field(Class<?> owner, String name) {
    try {
      return LOOKUP.unreflectVarHandle(owner.getDeclaredField(name));
    } catch (ReflectiveOperationException missing) {
      throw unsupported(missing);
    }
  }

  public static MethodHandle method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return LOOKUP.unreflect(owner.getDeclaredMethod(name, parameters));
    } catch (ReflectiveOperationException missing) {
      throw unsupported(missing);
    }
  }

  public static MethodHandle constructor(Class<?> owner, Class<?>... parameters) {
    try {
      return LOOKUP.findConstructor(owner, methodType(void.class, parameters));
    } catch (ReflectiveOperationException missing) {
      throw unsupported(missing);
    }
  }

  /** For calls that are not frequent. */
  public static @Nullable Object call(MethodHandle method, Object... arguments) {
    try {
      return method.invokeWithArguments(arguments);
    } catch (Throwable thrown) {
      throw Throwables.sneak(thrown);
    }
  }

  private static IllegalStateException unsupported(Exception cause) {
    return new IllegalStateException("This JDK differs from JDK 25: " + cause, cause);
  }
}
