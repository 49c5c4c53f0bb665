package io.eddy.cli.port;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DOUBLE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Finds where a method uses a reference as another type with no cast. The JDK's verifier cannot
 * stand in for this: it lets anything pass as an interface, and stops at the first class that it
 * cannot find.
 */
final class Upcasts {
  /** Class names, in internal form. */
  record Upcast(String from, String to) {}

  private static final int MAJOR_VERSION_OFFSET = 6;

  private final TypeFlow flow = new TypeFlow();
  private final MethodNode method;
  private final Set<Upcast> found;

  private Upcasts(MethodNode method, Set<Upcast> found) {
    this.method = method;
    this.found = found;
  }

  static Set<Upcast> in(ClassModel model) {
    for (MethodModel method : model.methods())
      method.findAttribute(Attributes.code()).ifPresent(code -> refuseIfHuge(method, code));
    byte[] bytes = ClassFile.of().transformClass(model, ClassTransform.ACCEPT_ALL);
    // ASM refuses a version that is newer than itself, though this JDK has read the class.
    ByteBuffer.wrap(bytes).putChar(MAJOR_VERSION_OFFSET, (char) ClassFile.JAVA_25_VERSION);
    String owner = model.thisClass().asInternalName();
    Set<Upcast> found = new HashSet<>();
    var oneMethodAtATime =
        new ClassVisitor(ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String type,
              @Nullable String generic,
              String @Nullable [] thrown) {
            return new MethodNode(ASM9, access, name, type, generic, thrown) {
              @Override
              public void visitEnd() {
                new Upcasts(this, found).follow(owner);
              }
            };
          }
        };
    try {
      new ClassReader(bytes)
          .accept(oneMethodAtATime, ClassReader.SKIP_DEBUG | ClassReader.EXPAND_FRAMES);
    } catch (RuntimeException | AssertionError damage) { // ASM does not check what it reads.
      throw new IllegalArgumentException(damage.getMessage(), damage);
    }
    return found;
  }

  /** The analyzer keeps every slot and handler for every instruction. */
  private static void refuseIfHuge(MethodModel method, CodeAttribute code) {
    long width = (long) code.maxLocals() + code.maxStack() + code.exceptionHandlers().size();
    if (width * code.codeLength() > TypeFlow.MOST_STEPS)
      throw new IllegalArgumentException(method.methodName() + " has too many paths to follow");
  }

  private void follow(String owner) {
    try {
      Frame<BasicValue>[] frames = new Analyzer<>(flow).analyze(owner, method);
      for (int i = 0; i < frames.length; i++) {
        if (frames[i] != null) check(method.instructions.get(i), frames[i]);
      }
    } catch (AnalyzerException failure) {
      throw new IllegalArgumentException(method.name + ": " + failure.getMessage(), failure);
    }
  }

  private void check(AbstractInsnNode instruction, Frame<BasicValue> before) {
    List<Type> operands = operandsOf(instruction);
    int first = before.getStackSize() - operands.size();
    for (int i = 0; i < operands.size(); i++)
      use(flow.typesOf(before.getStack(first + i)), operands.get(i).getDescriptor());
    if (instruction.getOpcode() == AASTORE) checkArrayStore(before);
    if (instruction instanceof InvokeDynamicInsnNode site
        && site.bsm.getOwner().equals(Uses.LAMBDA_FACTORY)) checkLambda(site);
    if (instruction instanceof FrameNode declared) {
      // The verifier holds each path to the types that the compiler wrote down where paths meet.
      checkDeclared(declared.local, before::getLocal, 2);
      checkDeclared(declared.stack, before::getStack, 1);
    }
  }

  /** The types that an instruction needs on top of the stack. */
  private List<Type> operandsOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return switch (instruction) {
      case MethodInsnNode call -> parameters(opcode == INVOKESTATIC ? null : call.owner, call.desc);
      case InvokeDynamicInsnNode site -> parameters(null, site.desc);
      case FieldInsnNode field when opcode == GETFIELD -> List.of(Type.getObjectType(field.owner));
      case FieldInsnNode field when opcode == PUTSTATIC -> List.of(Type.getType(field.desc));
      case FieldInsnNode field when opcode == PUTFIELD ->
          List.of(Type.getObjectType(field.owner), Type.getType(field.desc));
      default ->
          switch (opcode) {
            case ARETURN -> List.of(Type.getReturnType(method.desc));
            case ATHROW -> List.of(Type.getType(Throwable.class));
            default -> List.of();
          };
    };
  }

  private static List<Type> parameters(@Nullable String receiver, String descriptor) {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
    if (receiver != null) types.addFirst(Type.getObjectType(receiver));
    return types;
  }

  private void checkArrayStore(Frame<BasicValue> before) {
    int top = before.getStackSize() - 1;
    Set<String> elements = flow.elementTypesOf(before.getStack(top - 2));
    // Of several arrays, each may be meant for another of the values.
    if (elements.size() == 1) use(flow.typesOf(before.getStack(top)), elements.iterator().next());
  }

  /** What is captured, and then what the interface's method is given, go to the implementation. */
  private void checkLambda(InvokeDynamicInsnNode site) {
    List<Type> given = parameters(null, site.desc);
    given.addAll(List.of(((Type) site.bsmArgs[2]).getArgumentTypes()));
    var body = (Handle) site.bsmArgs[1];
    boolean hasReceiver = body.getTag() != H_INVOKESTATIC && body.getTag() != H_NEWINVOKESPECIAL;
    List<Type> taken = parameters(hasReceiver ? body.getOwner() : null, body.getDesc());
    for (int i = 0; i < given.size(); i++)
      use(Set.of(given.get(i).getDescriptor()), taken.get(i).getDescriptor());
  }

  private void checkDeclared(List<Object> types, IntFunction<BasicValue> slots, int slotsOfALong) {
    int slot = 0;
    for (Object type : types) {
      if (type instanceof String name)
        use(flow.typesOf(slots.apply(slot)), Type.getObjectType(name).getDescriptor());
      slot += LONG.equals(type) || DOUBLE.equals(type) ? slotsOfALong : 1;
    }
  }

  private void use(Set<String> value, String to) {
    for (String from : value) {
      int at = 0;
      while (from.charAt(at) == '[' && to.charAt(at) == '[') at++;
      if (from.charAt(at) == 'L' && to.charAt(at) == 'L' && !from.equals(to))
        found.add(
            new Upcast(
                from.substring(at + 1, from.length() - 1), to.substring(at + 1, to.length() - 1)));
    }
  }
}
