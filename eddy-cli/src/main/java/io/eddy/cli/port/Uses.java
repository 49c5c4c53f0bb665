package io.eddy.cli.port;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.InterfaceMethodRefEntry;
import java.lang.classfile.constantpool.InvokeDynamicEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.MethodTypeEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.ConstantInstruction.LoadConstantInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.invoke.MethodHandleInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * What one class asks of others. It goes by the code, because the constant pool also names classes
 * that are never loaded, such as the owners of inlined constants.
 */
final class Uses {
  enum Kind {
    INSTANCE,
    STATIC,
    PUT_INSTANCE,
    PUT_STATIC,
    /** Of a constructor or a method, through {@code super} or {@code this}. */
    SPECIAL,
    NEW
  }

  record Reference(Kind kind, String owner, Signature signature, boolean toInterface) {}

  record Lambda(String type, Set<Signature> methods) {}

  static final String LAMBDA_FACTORY = "java/lang/invoke/LambdaMetafactory";

  final Set<String> types = new HashSet<>();
  final Set<Reference> references = new HashSet<>();
  final Set<Lambda> lambdas = new HashSet<>();

  /** Many members may share one long descriptor. */
  private final Set<String> descriptors = new HashSet<>();

  Uses(ClassModel model) {
    model.superclass().ifPresent(this::addType);
    model.interfaces().forEach(this::addType);
    model.fields().forEach(field -> addTypesIn(field.fieldType()));
    for (var method : model.methods()) {
      addTypesIn(method.methodType());
      method
          .findAttribute(Attributes.exceptions())
          .ifPresent(thrown -> thrown.exceptions().forEach(this::addType));
      method.code().ifPresent(this::addCode);
    }
    for (PoolEntry entry : model.constantPool()) {
      switch (entry) {
        case MethodHandleEntry handle -> addHandle(handle);
        case MethodTypeEntry type -> addTypesIn(type.descriptor());
        case InvokeDynamicEntry site -> addCallSite(site);
        default -> {}
      }
    }
  }

  private void addCode(CodeModel code) {
    Deque<ClassEntry> unconstructed = new ArrayDeque<>();
    for (CodeElement element : code) {
      switch (element) {
        case NewObjectInstruction it -> unconstructed.push(it.className());
        case InvokeInstruction it -> {
          boolean creates =
              it.name().equalsString("<init>") && it.owner().equals(unconstructed.peek());
          if (creates) unconstructed.pop();
          addMember(creates ? Kind.NEW : kindOf(it.opcode()), it.method());
        }
        case FieldInstruction it -> addMember(kindOf(it.opcode()), it.field());
        case TypeCheckInstruction it -> addType(it.type());
        case NewReferenceArrayInstruction it -> addType(it.componentType());
        case NewMultiArrayInstruction it -> addType(it.arrayType());
        case ExceptionCatch it -> it.catchType().ifPresent(this::addType);
        case LoadConstantInstruction it when it.constantEntry() instanceof ClassEntry type ->
            addType(type);
        default -> {}
      }
    }
  }

  private static Kind kindOf(Opcode opcode) {
    return switch (opcode) {
      case GETSTATIC, INVOKESTATIC -> Kind.STATIC;
      case PUTSTATIC -> Kind.PUT_STATIC;
      case PUTFIELD -> Kind.PUT_INSTANCE;
      case INVOKESPECIAL -> Kind.SPECIAL;
      default -> Kind.INSTANCE;
    };
  }

  private void addHandle(MethodHandleEntry handle) {
    Kind kind =
        switch (handle.kind()) {
          case MethodHandleInfo.REF_getStatic, MethodHandleInfo.REF_invokeStatic -> Kind.STATIC;
          case MethodHandleInfo.REF_putStatic -> Kind.PUT_STATIC;
          case MethodHandleInfo.REF_putField -> Kind.PUT_INSTANCE;
          case MethodHandleInfo.REF_invokeSpecial -> Kind.SPECIAL;
          case MethodHandleInfo.REF_newInvokeSpecial -> Kind.NEW;
          default -> Kind.INSTANCE;
        };
    addMember(kind, handle.reference());
  }

  private void addCallSite(InvokeDynamicEntry site) {
    addTypesIn(site.type());
    var arguments = site.bootstrap().arguments();
    Set<Signature> methods = new HashSet<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof ClassEntry type) addType(type);
      // Of a lambda's types, the third argument is only a cast; the others become methods.
      if (arguments.get(i) instanceof MethodTypeEntry type && i != 2)
        methods.add(new Signature(site.name().stringValue(), type.descriptor().stringValue()));
    }
    if (!makesLambda(site)) return;
    String made = site.typeSymbol().returnType().descriptorString();
    lambdas.add(new Lambda(made.substring(1, made.length() - 1), methods));
  }

  private static boolean makesLambda(InvokeDynamicEntry site) {
    ClassEntry factory = site.bootstrap().bootstrapMethod().reference().owner();
    return factory.name().equalsString(LAMBDA_FACTORY);
  }

  private void addMember(Kind kind, MemberRefEntry member) {
    addType(member.owner());
    addTypesIn(member.type());
    references.add(
        new Reference(
            kind,
            member.owner().asInternalName(),
            Signature.of(member.nameAndType()),
            member instanceof InterfaceMethodRefEntry));
  }

  private void addType(ClassEntry type) {
    if (type.asInternalName().startsWith("[")) addTypesIn(type.name());
    else types.add(type.asInternalName());
  }

  private void addTypesIn(Utf8Entry entry) {
    String descriptor = entry.stringValue();
    if (!descriptors.add(descriptor)) return;
    for (int start, end = 0; (start = descriptor.indexOf('L', end)) >= 0; ) {
      end = descriptor.indexOf(';', start);
      if (end < 0) throw new IllegalArgumentException("a descriptor is cut short");
      types.add(descriptor.substring(start + 1, end));
    }
  }
}
