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
