package io.eddy.cli.port;

import static java.lang.classfile.ClassFile.ACC_INTERFACE;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the JVM needs to know of a class to link others to it. Names are in internal form.
 *
 * @param members the access flags of each field and method
 */
record Shape(
    String name,
    int flags,
    boolean sealed,
    @Nullable String superclass,
    List<String> interfaces,
    Map<Signature, Integer> members) {

  static Shape of(ClassModel model, UnaryOperator<String> rename) {
    // Interned, since a large application repeats the same few descriptors millions of times.
    Function<Utf8Entry, String> text = entry -> rename.apply(entry.stringValue()).intern();
    Map<Signature, Integer> members = new HashMap<>();
    for (var field : model.fields())
      members.put(
          new Signature(text.apply(field.fieldName()), text.apply(field.fieldType())),
          field.flags().flagsMask());
    for (var method : model.methods())
      members.put(
          new Signature(text.apply(method.methodName()), text.apply(method.methodType())),
          method.flags().flagsMask());
    return new Shape(
        text.apply(model.thisClass().name()),
        model.flags().flagsMask(),
        model.findAttribute(Attributes.permittedSubclasses()).isPresent(),
        model.superclass().map(ClassEntry::name).map(text).orElse(null),
        model.interfaces().stream().map(ClassEntry::name).map(text).toList(),
        Map.copyOf(members));
  }

  boolean is(int flag) {
    return (flags & flag) != 0;
  }

  boolean isInterface() {
    return is(ACC_INTERFACE);
  }

  List<String> supertypes() {
    return Stream.concat(Stream.ofNullable(superclass), interfaces.stream()).toList();
  }

  @Nullable Member declared(Signature signature) {
    Integer found = members.get(signature);
    return found == null ? null : new Member(this, signature, found);
  }

  /** A field or method, in the class that declares it. */
  record Member(Shape owner, Signature signature, int flags) {
    /** Whether it has any of these flags. */
    boolean is(int mask) {
      return (flags & mask) != 0;
    }
  }
}
