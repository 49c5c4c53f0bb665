package io.eddy.sim.agent;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts the calls of hooks into one class file. */
final class Patcher {
  /**
   * Computing stack maps needs other classes, which cannot be loaded while one is being patched.
   */
  private static final ClassFile KEEPING_STACK_MAPS =
      ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);

  /** Only the JDK's classes gain branches, and their supertypes can be read without loading. */
  private static final ClassFile COMPUTING_STACK_MAPS =
      ClassFile.of(
          ClassFile.ClassHierarchyResolverOption.of(
              ClassHierarchyResolver.ofResourceParsing(ClassLoader.getPlatformClassLoader())));

  private final ClassModel model;
  private final List<Site> sites;
  private final Site.Origin origin;
  private final Consumer<Site> applied;

  private Patcher(byte[] classFile, List<Site> sites, Site.Origin origin, Consumer<Site> applied) {
    model = KEEPING_STACK_MAPS.parse(classFile);
    this.sites = sites;
    this.applied = applied;
    this.origin = origin;
  }

  /** Returns null if the class needs no change. */
  static byte @Nullable [] patch(
      String name, byte[] classFile, Site.Origin origin, List<Site> all, Consumer<Site> applied) {
    String text = new String(classFile, ISO_8859_1);
    List<Site> sites = new ArrayList<>();
    for (Site site : all) {
      if (site.appliesTo(name, origin) && text.contains(site.member())) sites.add(site);
    }
    return sites.isEmpty() ? null : new Patcher(classFile, sites, origin, applied).patch();
  }

  private byte @Nullable [] patch() {
    if (model.methods().stream().noneMatch(this::changes)) return null;
    return (origin == Site.Origin.JDK ? COMPUTING_STACK_MAPS : KEEPING_STACK_MAPS)
        .transformClass(
            model,
            (builder, member) -> {
              if (!(member instanceof MethodModel method && changes(method))) builder.with(member);
              else
                builder.transformMethod(
                    method,
                    (copy, part) -> {
                      if (part instanceof CodeModel old)
                        copy.withCode(code -> write(code, method, old));
                      else copy.with(part);
                    });
            });
  }

  private boolean changes(MethodModel method) {
    if (method.code().isEmpty()) return false;
    // A shared static field outlives every simulation, so it gets real values.
    if (method.methodName().equalsString("<clinit>") && origin == Site.Origin.PROGRAM) return false;
    return !sitesIn(method).isEmpty()
        || method.code().orElseThrow().elementStream().anyMatch(each -> siteOf(each) != null);
  }

  private List<Site> sitesIn(MethodModel method) {
    String name = method.methodName().stringValue();
    String descriptor = method.methodType().stringValue();
    return sites.stream()
        .filter(site -> site.isInMember() && site.names(name, descriptor))
        .toList();
  }

  private @Nullable Site siteOf(CodeElement element) {
    return switch (element) {
      case InvokeInstruction call -> siteOf(call.method());
      case FieldInstruction read when read.opcode() == Opcode.GETSTATIC -> siteOf(read.field());
      case InvokeDynamicInstruction lambda -> {
        var arguments = lambda.invokedynamic().bootstrap().arguments();
        // A method reference's target is the second argument of LambdaMetafactory.
        Site site =
            arguments.size() == 3 && arguments.get(1) instanceof MethodHandleEntry target
                ? siteOf(target.reference())
                : null;
        yield site != null && site.kind() == Hook.Kind.INSTEAD ? site : null;
      }
      default -> null;
    };
  }

  private @Nullable Site siteOf(MemberRefEntry used) {
    for (Site site : sites) {
      if (!site.isInMember()
          && site.names(used.name().stringValue(), used.type().stringValue())
          && (used.owner().name().equalsString(site.owner()) || isInherited(used, site)))
        return site;
    }
    return null;
  }

  /** A subclass of Thread names itself as the owner of {@code currentThread()}. */
  private boolean isInherited(MemberRefEntry used, Site site) {
    return site.owner().equals("java/lang/Thread")
        && used.owner().equals(model.thisClass())
        && model.methods().stream().noneMatch(own -> own.methodName().equals(used.name()));
  }

  private void write(CodeBuilder code, MethodModel method, CodeModel old) {
    List<Site> own = sitesIn(method);
    own.forEach(applied);
    for (Site site : own) {
      if (site.kind() == Hook.Kind.BEFORE) writeBefore(code, method, site);
    }
    for (CodeElement element : old) {
      for (Site site : own) {
        if (site.kind() == Hook.Kind.AFTER && element instanceof ReturnInstruction)
          callWithArguments(code, site);
      }
      Site site = siteOf(element);
      if (site == null) code.with(element);
      else writeUse(code, element, site);
    }
    if (origin != Site.Origin.JDK)
      old.findAttribute(Attributes.stackMapTable())
          .ifPresent(maps -> code.with(StackMapTableAttribute.of(maps.entries())));
  }

  private static void writeUse(CodeBuilder code, CodeElement use, Site site) {
    if (use instanceof InvokeDynamicInstruction lambda) {
      ConstantDesc[] arguments = lambda.bootstrapArgs().toArray(ConstantDesc[]::new);
      arguments[1] =
          MethodHandleDesc.ofMethod(
              DirectMethodHandleDesc.Kind.STATIC, Gate.CLASS, site.hook(), site.hookType());
      code.invokedynamic(lambda.invokedynamic().asSymbol().withArgs(arguments));
      return;
    }
    if (site.kind() == Hook.Kind.RESULT) code.with(use);
    site.callHook(code);
  }

  private static void callWithArguments(CodeBuilder code, Site site) {
    int slot = 0;
    for (ClassDesc parameter : site.hookType().parameterList()) {
      TypeKind kind = TypeKind.from(parameter);
      code.loadLocal(kind, slot);
      slot += kind.slotSize();
    }
    site.callHook(code);
  }

  private static void writeBefore(CodeBuilder code, MethodModel method, Site site) {
    callWithArguments(code, site);
    ClassDesc answer = site.hookType().returnType();
    if (answer.equals(CD_void)) return;
    Label goOn = code.newLabel();
    if (answer.equals(CD_boolean)) {
      code.ifeq(goOn).return_().labelBinding(goOn);
      return;
    }
    ClassDesc result = method.methodTypeSymbol().returnType();
    code.dup().ifnull(goOn);
    if (result.isPrimitive())
      code.invokevirtual(answer, result.displayName() + "Value", MethodTypeDesc.of(result));
    else code.checkcast(result);
    code.return_(TypeKind.from(result)).labelBinding(goOn).pop();
  }
}
