package io.eddy.cli.port;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * Tells ASM's analyzer which types each reference of one method may have. Where paths meet it keeps
 * the types of both, so it needs no class hierarchy.
 */
final class TypeFlow extends BasicInterpreter {
  /** The work can grow as locals times jumps, so it has a limit, which compilers stay far below. */
  static final long MOST_STEPS = 50_000_000;

  private static final class Reference extends BasicValue {
    final Set<String> descriptors;

    Reference(Set<String> descriptors) {
      super(REFERENCE_VALUE.getType());
      this.descriptors = descriptors;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Reference reference && descriptors.equals(reference.descriptors);
    }

    @Override
    public int hashCode() {
      return descriptors.hashCode();
    }
  }

  private long steps;

  TypeFlow() {
    super(ASM9);
  }

  /** The descriptors that a value may have. A primitive or null has none. */
  Set<String> typesOf(BasicValue value) {
    Set<String> types = value instanceof Reference reference ? reference.descriptors : Set.of();
    spend(types.size());
    return types;
  }

  Set<String> elementTypesOf(BasicValue array) {
    return typesOf(array).stream()
        .filter(type -> type.startsWith("["))
        .map(type -> type.substring(1))
        .collect(toSet());
  }

  @Override
  public @Nullable BasicValue newValue(@Nullable Type type) {
    if (type == null || type.getSort() < Type.ARRAY) return super.newValue(type);
    return new Reference(type == NULL_TYPE ? Set.of() : Set.of(type.getDescriptor()));
  }

  @Override
  public @Nullable BasicValue binaryOperation(
      AbstractInsnNode instruction, BasicValue first, BasicValue second) throws AnalyzerException {
    if (instruction.getOpcode() == AALOAD) return new Reference(elementTypesOf(first));
    return super.binaryOperation(instruction, first, second);
  }

  @Override
  public BasicValue merge(BasicValue known, BasicValue arriving) {
    spend(1);
    if (known == arriving || !(known instanceof Reference) || !(arriving instanceof Reference))
      return super.merge(known, arriving);
    Set<String> both = new HashSet<>(typesOf(known));
    return both.addAll(typesOf(arriving)) ? new Reference(both) : known;
  }

  private void spend(int more) {
    steps += more;
    if (steps > MOST_STEPS) throw new IllegalArgumentException("it has too many paths to follow");
  }
}
