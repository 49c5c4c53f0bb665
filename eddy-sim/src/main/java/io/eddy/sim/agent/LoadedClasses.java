package io.eddy.sim.agent;

import static java.lang.invoke.MethodType.methodType;

import io.eddy.util.internal.Throwables;
import java.lang.invoke.MethodHandle;
import java.util.Set;

/** Looks into the constant pools of loaded classes, since patching all of them takes seconds. */
final class LoadedClasses {
  private static final Class<?> POOL = Internals.type("jdk.internal.reflect.ConstantPool");
  private static final MethodHandle POOL_OF =
      Internals.method(Class.class, "getConstantPool")
          .asType(methodType(Object.class, Class.class));
  private static final MethodHandle SIZE =
      Internals.method(POOL, "getSize").asType(methodType(int.class, Object.class));
  private static final MethodHandle TAG_AT =
      Internals.method(POOL, "getTagAt", int.class)
          .asType(methodType(Enum.class, Object.class, int.class));
  private static final MethodHandle NAME_AND_TYPE_AT =
      Internals.method(POOL, "getNameAndTypeRefInfoAt", int.class)
          .asType(methodType(String[].class, Object.class, int.class));

  private LoadedClasses() {}

  /** Whether the class uses a method or a field with one of these names. */
  static boolean uses(Class<?> loaded, Set<String> members) {
    try {
      Object pool = (Object) POOL_OF.invokeExact(loaded);
      for (int i = (int) SIZE.invokeExact(pool) - 1; i > 0; i--) {
        if (((Enum<?>) TAG_AT.invokeExact(pool, i)).name().equals("NAMEANDTYPE")
            && members.contains(((String[]) NAME_AND_TYPE_AT.invokeExact(pool, i))[0])) return true;
      }
      return false;
    } catch (IllegalArgumentException unknownTag) {
      return true;
    } catch (Throwable thrown) {
      throw Throwables.sneak(thrown);
    }
  }
}
