package io.eddy.sim.agent;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** One member that a {@link Hook} names. */
record Site(
    Hook.Kind kind,
    String owner,
    String member,
    String descriptorStart,
    Pattern inJdk,
    Hook.Programs inPrograms,
    Pattern except,
    String hook,
    MethodTypeDesc hookType) {

  /** Where a class comes from. */
  enum Origin {
    JDK,
    PROGRAM,
    PROCESS
  }

  static List<Site> of(Method method) {
    Hook hook = method.getAnnotation(Hook.class);
    if (hook == null) return List.of();
    return Arrays.stream(hook.at()).map(at -> parse(at, hook, method)).toList();
  }

  private static Site parse(String at, Hook hook, Method method) {
    int dot = at.indexOf('.');
    int end = at.contains("(") ? at.indexOf('(') : at.length();
    return new Site(
        hook.kind(),
        at.substring(0, dot),
        at.substring(dot + 1, end),
        at.substring(end),
        Pattern.compile(hook.inJdk()),
        hook.inPrograms(),
        Pattern.compile(hook.except()),
        method.getName(),
        Gate.typeOf(method));
  }

  /** Whether the member itself is patched, and not the code that uses it. */
  boolean isInMember() {
    return kind == Hook.Kind.BEFORE || kind == Hook.Kind.AFTER;
  }

  boolean appliesTo(String className, Origin origin) {
    if (isInMember()) return owner.equals(className);
    return switch (origin) {
      case JDK -> inJdk.matcher(className).matches();
      case PROGRAM -> inPrograms == Hook.Programs.ALL && !except.matcher(className).matches();
      case PROCESS -> inPrograms != Hook.Programs.NONE;
    };
  }

  boolean names(String name, String descriptor) {
    return member.equals(name) && descriptor.startsWith(descriptorStart);
  }

  void callHook(CodeBuilder code) {
    code.invokestatic(Gate.CLASS, hook, hookType);
  }

  @Override
  public String toString() {
    return owner + "." + member + descriptorStart;
  }
}
