package io.eddy.cli.port;

import java.lang.classfile.constantpool.NameAndTypeEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.stream.Collectors;

/** The name and descriptor of a field or a method. */
record Signature(String name, String descriptor) {
  static Signature of(NameAndTypeEntry entry) {
    return new Signature(entry.name().stringValue(), entry.type().stringValue());
  }

  boolean isMethod() {
    return descriptor.startsWith("(");
  }

  /** The name and parameters, which are all that an override in source has to match. */
  String withoutResult() {
    return name + descriptor.substring(0, descriptor.indexOf(')') + 1);
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }

  @Override
  public String toString() {
    if (!isMethod()) return name + ": " + ClassDesc.ofDescriptor(descriptor).displayName();
    var type = MethodTypeDesc.ofDescriptor(descriptor);
    String call =
        type.parameterList().stream()
            .map(ClassDesc::displayName)
            .collect(Collectors.joining(", ", name + '(', ")"));
    return isConstructor() ? call : call + ": " + type.returnType().displayName();
  }
}
