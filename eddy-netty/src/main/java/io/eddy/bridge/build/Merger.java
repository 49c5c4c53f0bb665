package io.eddy.bridge.build;

import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.Annotation;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Interfaces;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.InnerClassInfo;
import java.lang.classfile.attribute.InnerClassesAttribute;
import java.lang.classfile.attribute.NestMembersAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Joins a class and its additions, which already bear its name. */
final class Merger {
  private static final ClassDesc CHECK = ClassDesc.of("io.eddy.bridge.ClassPath");

  private final ClassModel target;
  private final Map<String, FieldModel> fields = new LinkedHashMap<>();
  private final Map<String, MethodModel> methods = new LinkedHashMap<>();
  private final List<MethodModel> initializers = new ArrayList<>();
  private final Set<ClassDesc> interfaces = new LinkedHashSet<>();
  private final Set<ClassDesc> nest = new LinkedHashSet<>();
  private final Map<String, InnerClassInfo> innerClasses = new LinkedHashMap<>();

  Merger(ClassModel target) {
    this.target = target;
    take(target);
  }

  static Optional<Annotation> mark(AttributedElement element, Class<?> type) {
    return element.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(annotation -> annotation.className().equalsString(type.descriptorString()))
        .findFirst();
  }

  void take(ClassModel part) {
    part.fields().forEach(field -> take(field, part != target));
    part.methods().forEach(method -> take(method, part != target));
    part.interfaces().forEach(type -> interfaces.add(type.asSymbol()));
    interfaces.remove(target.thisClass().asSymbol());
    part.findAttribute(Attributes.nestMembers())
        .ifPresent(all -> all.nestMembers().stream().map(ClassEntry::asSymbol).forEach(nest::add));
    part.findAttribute(Attributes.innerClasses()).stream()
        .flatMap(all -> all.classes().stream())
        .forEach(inner -> innerClasses.putIfAbsent(inner.innerClass().asInternalName(), inner));
  }

  private void take(FieldModel field, boolean added) {
    String name = field.fieldName().stringValue();
    if (added && !field.flags().has(AccessFlag.STATIC)) throw refusal(name, "is not static");
    if (fields.put(name, field) != null) throw refusal(name, "is there already");
  }

  private void take(MethodModel method, boolean added) {
    String name = method.methodName().stringValue();
    if (name.equals(CLASS_INIT_NAME)) {
      initializers.add(method);
      return;
    }
    if (added && name.equals(INIT_NAME) && method.flags().has(AccessFlag.PRIVATE)) return;
    String key = name + method.methodType().stringValue();
    // The compiler repeats some of the target's bridge methods in a subclass.
    if (added && method.flags().has(AccessFlag.BRIDGE) && methods.containsKey(key)) return;
    boolean replaced = methods.put(key, method) != null;
    if (replaced != mark(method, Replaces.class).isPresent()) {
      throw refusal(key, replaced ? "is there already" : "replaces nothing");
    }
  }

  private IllegalStateException refusal(String member, String reason) {
    return new IllegalStateException(
        "Cannot add to " + target.thisClass().asInternalName() + ": " + member + " " + reason);
  }

  byte[] build(ClassFile format) {
    return format.build(target.thisClass().asSymbol(), this::write);
  }

  private void write(ClassBuilder out) {
    for (ClassElement element : target) {
      switch (element) {
        case FieldModel _, MethodModel _, Interfaces _ -> {}
        case NestMembersAttribute _, InnerClassesAttribute _ -> {}
        default -> out.with(element);
      }
    }
    out.withInterfaceSymbols(List.copyOf(interfaces));
    if (!nest.isEmpty()) out.with(NestMembersAttribute.ofSymbols(List.copyOf(nest)));
    if (!innerClasses.isEmpty()) {
      out.with(InnerClassesAttribute.of(List.copyOf(innerClasses.values())));
    }
    fields.values().forEach(out::with);
    methods.values().forEach(method -> write(out, method));
    if (checksClassPath() || !initializers.isEmpty()) {
      out.withMethodBody(CLASS_INIT_NAME, MTD_void, ClassFile.ACC_STATIC, this::initialize);
    }
  }

  private void write(ClassBuilder out, MethodModel method) {
    if (method.flags().has(AccessFlag.NATIVE)) {
      out.withMethodBody(
          method.methodName(),
          method.methodType(),
          method.flags().flagsMask() & ~ClassFile.ACC_NATIVE,
          code -> replacedBy(method).code().orElseThrow().forEach(code));
    } else {
      out.with(method);
    }
  }

  private MethodModel replacedBy(MethodModel alias) {
    String name = alias.methodName().stringValue();
    return target.methods().stream()
        .filter(own -> name.equalsIgnoreCase("own" + own.methodName().stringValue()))
        .filter(own -> own.methodTypeSymbol().equals(alias.methodTypeSymbol()))
        .findFirst()
        .orElseThrow(() -> refusal(name, "names no method"));
  }

  // Any of Netty's jars may hide any of the bridge's classes, so no single class can do the check.
  private boolean checksClassPath() {
    return target.flags().has(AccessFlag.PUBLIC)
        && !target.flags().has(AccessFlag.INTERFACE)
        && !target.thisClass().asSymbol().equals(CHECK);
  }

  private void initialize(CodeBuilder code) {
    if (checksClassPath()) code.invokestatic(CHECK, "check", MTD_void);
    for (MethodModel initializer : initializers) {
      Label next = code.newLabel();
      for (CodeElement element : initializer.code().orElseThrow()) {
        if (element instanceof ReturnInstruction) code.goto_(next);
        else code.with(element);
      }
      code.labelBinding(next);
    }
    code.return_();
  }
}
