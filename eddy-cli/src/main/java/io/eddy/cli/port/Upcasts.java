package io.eddy.cli.port;

import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.ObjectVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.SimpleVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.VerificationTypeInfo;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Follows a method's references from where they get a type to where they are used as another with
 * no cast. The JDK's verifier cannot stand in for this: it lets anything pass as an interface, and
 * stops at the first class that it cannot find.
 */
final class Upcasts {
  /** Class names, in internal form. */
  record Upcast(String from, String to) {}

  /** The work can grow as locals times jumps, so it has a limit, which compilers stay far below. */
  private static final long MOST_STEPS = 50_000_000;

  private final MethodModel method;
  private final CodeAttribute code;
  private final Set<Upcast> found;

  /** What jumps and exceptions have brought to each label. */
  private final Map<Label, Slots> arrivals = new HashMap<>();

  private Slots slots;
  private boolean reachable;
  private boolean arrivalsGrew;
  private long steps;

  private Upcasts(MethodModel method, CodeAttribute code, Set<Upcast> found) {
    this.method = method;
    this.code = code;
    this.found = found;
    slots = new Slots(code.maxLocals());
  }

  static Set<Upcast> in(ClassModel model) {
    Set<Upcast> found = new HashSet<>();
    for (MethodModel method : model.methods()) {
      method
          .findAttribute(Attributes.code())
          .ifPresent(code -> new Upcasts(method, code, found).follow(model.thisClass().asSymbol()));
    }
    return found;
  }

  private void follow(ClassDesc owner) {
    List<ClassDesc> parameters = new ArrayList<>(method.methodTypeSymbol().parameterList());
    if ((method.flags().flagsMask() & ACC_STATIC) == 0) parameters.addFirst(owner);
    int local = 0;
    for (ClassDesc parameter : parameters) {
      slots.set(local, valueOf(parameter));
      local += sizeOf(parameter);
    }
    Slots atEntry = slots;
    do {
      arrivalsGrew = false;
      slots = atEntry.copy();
      pass();
    } while (arrivalsGrew);
    code.findAttribute(Attributes.stackMapTable())
        .ifPresent(table -> table.entries().forEach(this::useAsDeclared));
  }

  private void pass() {
    reachable = true;
    List<ExceptionCatch> guards = new ArrayList<>();
    boolean guardsKnowLocals = false;
    for (CodeElement element : code) {
      spend(1);
      if (element instanceof LabelTarget target) {
        arriveAt(target.label());
        spend(code.exceptionHandlers().size());
        guards.removeIf(guard -> guard.tryEnd().equals(target.label()));
        for (ExceptionCatch guard : code.exceptionHandlers()) {
          if (guard.tryStart().equals(target.label())) guards.add(guard);
        }
        guardsKnowLocals = false;
      } else if (reachable && element instanceof Instruction instruction) {
        if (!guardsKnowLocals) guards.forEach(this::throwTo);
        guardsKnowLocals = !(instruction instanceof StoreInstruction);
        run(instruction);
      }
    }
  }

  private void arriveAt(Label label) {
    Slots arrived = arrivals.get(label);
    if (arrived == null) return;
    if (reachable) jump(label, slots);
    spend(arrived.weight());
    slots = arrived.copy();
    reachable = true;
  }

  private void jump(Label label, Slots with) {
    spend(with.weight());
    Slots arrived = arrivals.get(label);
    if (arrived == null) arrivals.put(label, with.copy());
    arrivalsGrew |= arrived == null || arrived.join(with);
  }

  private void throwTo(ExceptionCatch guard) {
    Slots caught = slots.withoutStack();
    caught.push(valueOf(guard.catchType().map(ClassEntry::asSymbol).orElse(CD_Throwable)), 1);
    jump(guard.handler(), caught);
  }

  private void run(Instruction instruction) {
    switch (instruction) {
      case LoadInstruction it -> slots.push(slots.get(it.slot()), it.typeKind().slotSize());
      case StoreInstruction it -> slots.set(it.slot(), slots.pop(it.typeKind().slotSize()));
      case ConstantInstruction it -> slots.push(Set.of(), it.typeKind().slotSize());
      case NewObjectInstruction it -> produce(it.className().asSymbol());
      case NewReferenceArrayInstruction it -> replace(1, it.componentType().asSymbol().arrayType());
      case NewMultiArrayInstruction it -> replace(it.dimensions(), it.arrayType().asSymbol());
      case TypeCheckInstruction it ->
          replace(1, it.opcode() == Opcode.CHECKCAST ? it.type().asSymbol() : CD_int);
      case ConvertInstruction it -> replace(it.fromType().slotSize(), it.toType().upperBound());
      case OperatorInstruction it -> operate(it);
      case StackInstruction it -> shuffle(it.opcode());
      case MonitorInstruction _ -> slots.pop(1);
      case ArrayLoadInstruction it -> slots.push(popElementTypes(), it.typeKind().slotSize());
      case ArrayStoreInstruction it -> {
        Set<String> value = slots.pop(it.typeKind().slotSize());
        Set<String> elements = popElementTypes();
        // Of several arrays, each may be meant for another of the values.
        if (elements.size() == 1) use(value, elements.iterator().next());
      }
      case FieldInstruction it -> access(it);
      case InvokeInstruction it -> {
        MethodTypeDesc type = it.typeSymbol();
        type.parameterList().reversed().forEach(this::consume);
        if (it.opcode() != Opcode.INVOKESTATIC) consume(it.owner().asSymbol());
        produce(type.returnType());
      }
      case InvokeDynamicInstruction it -> {
        it.typeSymbol().parameterList().reversed().forEach(this::consume);
        produce(it.typeSymbol().returnType());
        if (Uses.makesLambda(it.invokedynamic())) adaptLambda(it);
      }
      case BranchInstruction it -> branch(it);
      case TableSwitchInstruction it -> choose(it.cases(), it.defaultTarget());
      case LookupSwitchInstruction it -> choose(it.cases(), it.defaultTarget());
      case ReturnInstruction _ -> leave(method.methodTypeSymbol().returnType());
      case ThrowInstruction _ -> leave(CD_Throwable);
      case JsrInstruction it -> {
        slots.push(Set.of(), 1);
        jump(it.target(), slots);
        slots.pop(1);
      }
      case RetInstruction _ -> reachable = false;
      default -> {} // The rest move no reference, and leave the stack as high as it was.
    }
  }

  private void operate(OperatorInstruction operator) {
    switch (operator.opcode()) {
      case INEG, LNEG, FNEG, DNEG -> {}
      case ARRAYLENGTH -> replace(1, CD_int);
      case LSHL, LSHR, LUSHR -> slots.pop(1);
      case LCMP, DCMPL, DCMPG -> slots.pop(3);
      default -> slots.pop(operator.typeKind().slotSize());
    }
  }

  private void shuffle(Opcode opcode) {
    switch (opcode) {
      case POP -> slots.pop(1);
      case POP2 -> slots.pop(2);
      case DUP -> slots.duplicate(1, 1);
      case DUP_X1 -> slots.duplicate(1, 2);
      case DUP_X2 -> slots.duplicate(1, 3);
      case DUP2 -> slots.duplicate(2, 2);
      case DUP2_X1 -> slots.duplicate(2, 3);
      case DUP2_X2 -> slots.duplicate(2, 4);
      default -> { // SWAP
        slots.duplicate(1, 2);
        slots.pop(1);
      }
    }
  }

  private void access(FieldInstruction field) {
    Opcode opcode = field.opcode();
    boolean puts = opcode == Opcode.PUTFIELD || opcode == Opcode.PUTSTATIC;
    if (puts) consume(field.typeSymbol());
    if (opcode == Opcode.PUTFIELD || opcode == Opcode.GETFIELD) consume(field.owner().asSymbol());
    if (!puts) produce(field.typeSymbol());
  }

  /** What is captured, and then what the interface's method is given, go to the implementation. */
  private void adaptLambda(InvokeDynamicInstruction site) {
    var body = (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
    List<ClassDesc> given = new ArrayList<>(site.typeSymbol().parameterList());
    given.addAll(((MethodTypeDesc) site.bootstrapArgs().get(2)).parameterList());
    for (int i = 0; i < given.size(); i++)
      use(valueOf(given.get(i)), body.invocationType().parameterType(i).descriptorString());
  }

  private void branch(BranchInstruction branch) {
    int operands =
        switch (branch.opcode()) {
          case GOTO, GOTO_W -> 0;
          case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL -> 1;
          default -> 2;
        };
    slots.pop(operands);
    jump(branch.target(), slots);
    reachable = operands > 0;
  }

  private void choose(List<SwitchCase> cases, Label otherwise) {
    slots.pop(1);
    for (SwitchCase each : cases) jump(each.target(), slots);
    jump(otherwise, slots);
    reachable = false;
  }

  private void leave(ClassDesc result) {
    consume(result);
    reachable = false;
  }

  /** The verifier holds each path to the types that the compiler wrote down where paths meet. */
  private void useAsDeclared(StackMapFrameInfo frame) {
    Slots arrived = arrivals.get(frame.target());
    if (arrived == null) return;
    useAsDeclared(frame.locals(), arrived, 0);
    useAsDeclared(frame.stack(), arrived, code.maxLocals());
  }

  private void useAsDeclared(List<VerificationTypeInfo> declared, Slots arrived, int first) {
    int index = first;
    for (VerificationTypeInfo type : declared) {
      if (type instanceof ObjectVerificationTypeInfo object)
        use(arrived.get(index), object.classSymbol().descriptorString());
      boolean wide =
          type == SimpleVerificationTypeInfo.LONG || type == SimpleVerificationTypeInfo.DOUBLE;
      index += wide ? 2 : 1;
    }
  }

  /** Takes an index and an array off the stack. */
  private Set<String> popElementTypes() {
    Set<String> arrays = slots.pop(2);
    spend(arrays.size());
    return arrays.stream()
        .filter(type -> type.startsWith("["))
        .map(type -> type.substring(1))
        .collect(Collectors.toSet());
  }

  private void replace(int count, ClassDesc result) {
    slots.pop(count);
    produce(result);
  }

  private void produce(ClassDesc type) {
    slots.push(valueOf(type), sizeOf(type));
  }

  private void consume(ClassDesc type) {
    use(slots.pop(sizeOf(type)), type.descriptorString());
  }

  private void use(Set<String> value, String to) {
    spend(value.size());
    for (String from : value) {
      int at = 0;
      while (from.charAt(at) == '[' && to.charAt(at) == '[') at++;
      if (from.charAt(at) == 'L' && to.charAt(at) == 'L' && !from.equals(to))
        found.add(
            new Upcast(
                from.substring(at + 1, from.length() - 1), to.substring(at + 1, to.length() - 1)));
    }
  }

  private static Set<String> valueOf(ClassDesc type) {
    return type.isPrimitive() ? Set.of() : Set.of(type.descriptorString());
  }

  private static int sizeOf(ClassDesc type) {
    return TypeKind.from(type).slotSize();
  }

  private void spend(int more) {
    steps += more;
    if (steps > MOST_STEPS)
      throw new IllegalArgumentException(method.methodName() + " has too many paths to follow");
  }
}
