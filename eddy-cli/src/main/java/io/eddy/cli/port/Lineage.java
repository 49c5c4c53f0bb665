package io.eddy.cli.port;

import static java.lang.classfile.ClassFile.ACC_ABSTRACT;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;

import io.eddy.cli.port.Shape.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A type with all its supertypes, in which members are found by the rules of JVMS 5.4. */
final class Lineage {
  private static final int MOST_SUPERTYPES = 256;

  private final Types types;
  private final Function<String, @Nullable Shape> finder;

  /** The type itself, then its superclasses in order. */
  private final List<Shape> chain = new ArrayList<>();

  /** The chain, then the interfaces. */
  private final Map<String, Shape> all = new LinkedHashMap<>();

  private final Set<String> absent = new TreeSet<>();

  Lineage(Shape type, Types types) {
    this(type, types, types::find);
  }

  Lineage(Shape type, Types types, Function<String, @Nullable Shape> finder) {
    this.types = types;
    this.finder = finder;
    for (Shape each = type; each != null; each = find(each.superclass())) {
      if (!add(each)) throw new IllegalArgumentException(each.name() + " extends itself");
      chain.add(each);
    }
    Deque<Shape> unexplored = new ArrayDeque<>(chain);
    while (!unexplored.isEmpty()) {
      for (String name : unexplored.remove().interfaces()) {
        Shape found = find(name);
        if (found != null && add(found)) unexplored.add(found);
      }
    }
  }

  private @Nullable Shape find(@Nullable String name) {
    if (name == null) return null;
    Shape found = finder.apply(name);
    if (found == null) absent.add(name);
    return found;
  }

  private boolean add(Shape type) {
    if (all.size() + absent.size() > MOST_SUPERTYPES)
      throw new IllegalArgumentException("a type has over " + MOST_SUPERTYPES + " supertypes");
    return all.putIfAbsent(type.name(), type) == null;
  }

  boolean includes(String name) {
    return all.containsKey(name);
  }

  /** Supertypes that are nowhere to be found, and so might declare anything. */
  Set<String> absent() {
    return absent;
  }

  /** The nearest of the types that is Eddy's. */
  Optional<String> libraryType() {
    return all.keySet().stream().filter(types::isLibrary).findFirst();
  }

  /** The member that a reference to this type means (5.4.3.2 to 5.4.3.4). */
  @Nullable Member resolve(Signature signature) {
    Shape type = chain.getFirst();
    if (signature.isConstructor()) return type.declared(signature);
    if (!signature.isMethod()) return field(type, signature, new HashSet<>());
    for (Shape each : chain) {
      Member found = each.declared(signature);
      // Of Object's methods, an interface has only the public ones.
      if (found != null && (each == type || !type.isInterface() || found.is(ACC_PUBLIC)))
        return found;
    }
    return mostSpecific(signature).stream()
        .min(Comparator.comparing(method -> method.is(ACC_ABSTRACT)))
        .orElse(null);
  }

  private @Nullable Member field(@Nullable Shape type, Signature signature, Set<String> seen) {
    if (type == null || !seen.add(type.name())) return null;
    Member found = type.declared(signature);
    for (String name : type.interfaces()) {
      if (found == null) found = field(all.get(name), signature, seen);
    }
    return found != null ? found : field(all.get(type.superclass()), signature, seen);
  }

  /** What a call on an instance may run (5.4.6). It works only if that is one concrete method. */
  List<Member> select(Signature signature) {
    for (Shape each : chain) {
      Member found = each.declared(signature);
      if (found != null && isVirtual(found)) return List.of(found);
    }
    List<Member> candidates = mostSpecific(signature);
    List<Member> defaults = candidates.stream().filter(each -> !each.is(ACC_ABSTRACT)).toList();
    return defaults.isEmpty() ? candidates : defaults;
  }

  private List<Member> mostSpecific(Signature signature) {
    List<Member> candidates = new ArrayList<>();
    for (Shape each : all.values()) {
      Member found = each.isInterface() ? each.declared(signature) : null;
      if (found != null && isVirtual(found)) candidates.add(found);
    }
    Set<String> overridden = new HashSet<>();
    for (Member each : candidates) addInterfacesOf(each.owner(), overridden);
    candidates.removeIf(each -> overridden.contains(each.owner().name()));
    return candidates;
  }

  private void addInterfacesOf(Shape type, Set<String> names) {
    for (String name : type.interfaces()) {
      Shape parent = finder.apply(name);
      if (parent != null && names.add(name)) addInterfacesOf(parent, names);
    }
  }

  /** The methods that the supertypes declare, and that a subtype could override. */
  List<Member> inheritedMethods() {
    return all.values().stream()
        .skip(1)
        .flatMap(type ->
            type.members().entrySet().stream()
                .map(each -> new Member(type, each.getKey(), each.getValue())))
        .filter(Lineage::isVirtual)
        .toList();
  }

  static boolean isVirtual(Member member) {
    Signature signature = member.signature();
    return signature.isMethod()
        && !signature.isConstructor()
        && !member.is(ACC_STATIC | ACC_PRIVATE);
  }
}
