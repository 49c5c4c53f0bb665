package io.eddy.sim.agent;

import static java.lang.classfile.ClassFile.ACC_ABSTRACT;
import static java.lang.classfile.ClassFile.ACC_PROTECTED;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;

/**
 * The JDK's classes cannot see the simulator's. So this defines an abstract class in {@code
 * java.lang}, with a static method for each hook, and a subclass that passes the calls on.
 */
final class Gate {
  static final String NAME = "java.lang.EddySimulatorGate";
  static final ClassDesc CLASS = ClassDesc.of(NAME);

  /** A static field by which {@link AsyncThrow} passes an object to JNI. */
  static final String PARCEL = "parcel";

  private static final String INSTANCE = "instance";

  private Gate() {}

  static MethodTypeDesc typeOf(Method method) {
    return MethodTypeDesc.ofDescriptor(
        MethodType.methodType(method.getReturnType(), method.getParameterTypes())
            .descriptorString());
  }

  /** The hooks are in the package of {@code home}. */
  static void define(Lookup home, List<Method> hooks) throws ReflectiveOperationException {
    Class<?> gate =
        Internals.LOOKUP
            .in(Object.class)
            .defineClass(ClassFile.of().build(CLASS, builder -> buildGate(builder, hooks)));
    var subclass = ClassDesc.of(home.lookupClass().getPackageName(), "GateToHooks");
    Class<?> toHooks =
        home.defineClass(ClassFile.of().build(subclass, builder -> buildSubclass(builder, hooks)));
    Internals.LOOKUP
        .findStaticVarHandle(gate, INSTANCE, gate)
        .setVolatile(
            Internals.call(
                Internals.LOOKUP.findConstructor(toHooks, MethodType.methodType(void.class))));
  }

  private static void buildGate(ClassBuilder builder, List<Method> hooks) {
    builder.withFlags(ACC_PUBLIC | ACC_ABSTRACT).withField(INSTANCE, CLASS, ACC_STATIC);
    builder.withField(PARCEL, CD_Object, ACC_STATIC);
    extend(builder, CD_Object);
    for (Method hook : hooks) {
      MethodTypeDesc type = typeOf(hook);
      builder.withMethod(virtualName(hook), type, ACC_PROTECTED | ACC_ABSTRACT, _ -> {});
      builder.withMethodBody(
          hook.getName(),
          type,
          ACC_PUBLIC | ACC_STATIC,
          code ->
              loadArguments(code.getstatic(CLASS, INSTANCE, CLASS), type)
                  .invokevirtual(CLASS, virtualName(hook), type)
                  .return_(TypeKind.from(type.returnType())));
    }
  }

  private static void buildSubclass(ClassBuilder builder, List<Method> hooks) {
    extend(builder, CLASS);
    for (Method hook : hooks) {
      MethodTypeDesc type = typeOf(hook);
      var owner = ClassDesc.of(hook.getDeclaringClass().getName());
      builder.withMethodBody(
          virtualName(hook),
          type,
          ACC_PROTECTED,
          code ->
              loadArguments(code, type)
                  .invokestatic(owner, hook.getName(), type)
                  .return_(TypeKind.from(type.returnType())));
    }
  }

  private static void extend(ClassBuilder builder, ClassDesc parent) {
    builder
        .withSuperclass(parent)
        .withMethodBody(
            INIT_NAME,
            MTD_void,
            ACC_PROTECTED,
            code -> code.aload(0).invokespecial(parent, INIT_NAME, MTD_void).return_());
  }

  private static String virtualName(Method hook) {
    return "to_" + hook.getName();
  }

  private static CodeBuilder loadArguments(CodeBuilder code, MethodTypeDesc type) {
    for (int i = 0; i < type.parameterCount(); i++)
      code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
    return code;
  }
}
