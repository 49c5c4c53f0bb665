package io.eddy.cli.port;

import static java.lang.classfile.ClassFile.ACC_ABSTRACT;
import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PROTECTED;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;

import io.eddy.cli.port.Shape.Member;
import io.eddy.cli.port.Uses.Kind;
import java.lang.classfile.ClassModel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds what would keep one of the user's classes from linking against Eddy. */
final class LinkCheck {
  private final ClassModel model;
  private final String source;
  private final Types types;
  private final Report report;
  private final Shape self;
  private final Lineage lineage;
  private final Map<String, Lineage> lineages = new HashMap<>();
  private boolean usesLibrary;

  LinkCheck(ClassModel model, String source, Types types, Report report) {
    this.model = model;
    this.source = source;
    this.types = types;
    this.report = report;
    self = Shape.of(model, UnaryOperator.identity());
    lineage = new Lineage(self, types);
    lineages.put(self.name(), lineage);
  }

  void run() {
    var uses = new Uses(model);
    uses.types.stream().filter(types::isLibrary).forEach(this::checkType);
    if (lineage.libraryType().isPresent()) checkInheritance();
    uses.references.forEach(this::checkReference);
    uses.lambdas.forEach(this::checkLambda);
    if (uses.types.stream().anyMatch(name -> libraryLineageOf(name) != null))
      Upcasts.in(model).forEach(this::checkUpcast);
    for (String name : uses.types) {
      if (!types.isLibrary(name)) Types.nettyPrefixOf(name).ifPresent(report::otherPrefix);
    }
    report.checked(usesLibrary);
  }

  private void checkType(String name) {
    usesLibrary = true;
    Shape type = types.find(name);
    if (type == null) fault(name, null, "is missing");
    else if (!type.is(ACC_PUBLIC)) fault(name, null, "is not public");
  }

  private void checkInheritance() {
    usesLibrary = true;
    for (String name : self.supertypes()) {
      Shape parent = types.isLibrary(name) ? types.find(name) : null;
      if (parent == null) continue;
      checkKind(parent, !name.equals(self.superclass()));
      if (parent.is(ACC_FINAL) || parent.sealed()) fault(name, null, "cannot be extended");
    }
    Set<Signature> checked = new HashSet<>();
    for (Member inherited : lineage.inheritedMethods()) {
      Signature signature = inherited.signature();
      Member own = self.declared(signature);
      if (own != null && Lineage.isVirtual(own) && isLibrary(inherited)) {
        if (inherited.is(ACC_FINAL) && inherited.is(ACC_PUBLIC | ACC_PROTECTED))
          fault(inherited, "is final, but is overridden");
        if (inherited.owner().isInterface() && !own.is(ACC_PUBLIC))
          fault(inherited, "is public, but its override is not");
      }
      boolean needsBody = inherited.is(ACC_ABSTRACT) || inherited.owner().isInterface();
      if (needsBody && !self.is(ACC_ABSTRACT) && checked.add(signature))
        checkImplemented(lineage, signature);
    }
    // An absent supertype is reported by itself, and might declare anything.
    if (lineage.absent().isEmpty()) checkOverrides();
  }

  /** Finds the methods that override one of Netty's, and would override nothing once ported. */
  private void checkOverrides() {
    var original = new Lineage(self, types, types::findOriginal);
    if (!original.absent().isEmpty()) report.overridesUnchecked();
    // By parameters, since the compiler's bridge method leads to an override with a narrower
    // result.
    Set<String> stillCalled = new HashSet<>();
    for (Member inherited : lineage.inheritedMethods()) {
      if (isOverridden(inherited) && types.isProvided(inherited.owner().name()))
        stillCalled.add(inherited.signature().withoutResult());
    }
    for (Member inherited : original.inheritedMethods()) {
      if (isLibrary(inherited)
          && isOverridden(inherited)
          && stillCalled.add(inherited.signature().withoutResult()))
        fault(inherited, "is missing, so its override is never called");
    }
  }

  private boolean isOverridden(Member inherited) {
    Member own = self.declared(inherited.signature());
    return own != null && Lineage.isVirtual(own) && inherited.is(ACC_PUBLIC | ACC_PROTECTED);
  }

  private void checkKind(Shape type, boolean usedAsInterface) {
    if (type.isInterface() == usedAsInterface) return;
    fault(
        type.name(),
        null,
        usedAsInterface ? "is a class, not an interface" : "is an interface, not a class");
  }

  private void checkImplemented(Lineage of, Signature signature) {
    List<Member> selected = of.select(signature);
    if (selected.isEmpty()) return;
    Member blamed =
        selected.stream().filter(this::isLibrary).findFirst().orElse(selected.getFirst());
    if (blamed.is(ACC_ABSTRACT)) {
      if (isComplete(of)) fault(blamed, "is abstract, and is not implemented");
    } else if (selected.size() > 1) {
      if (isComplete(of)) fault(blamed, "conflicts with another interface's default method");
    }
  }

  private void checkLambda(Uses.Lambda lambda) {
    Shape type = types.find(lambda.type());
    if (type == null || libraryLineageOf(type.name()) == null) return;
    checkKind(type, true);
    if (type.sealed()) fault(type.name(), null, "cannot be extended");
    var made = new Shape("lambda", 0, false, "java/lang/Object", List.of(type.name()), Map.of());
    var its = new Lineage(made, types);
    for (Member inherited : its.inheritedMethods()) {
      if (inherited.is(ACC_ABSTRACT) && !lambda.methods().contains(inherited.signature()))
        checkImplemented(its, inherited.signature());
    }
  }

  private void checkReference(Uses.Reference reference) {
    Shape owner = types.find(reference.owner());
    if (owner == null) return;
    Lineage its = lineageOf(owner);
    String library = its.libraryType().orElse(null);
    if (library == null) return;
    usesLibrary = true;
    Signature signature = reference.signature();
    boolean direct = library.equals(owner.name());
    if (direct && signature.isMethod()) checkKind(owner, reference.toInterface());
    if (direct && reference.kind() == Kind.NEW && owner.is(ACC_ABSTRACT))
      fault(library, null, "is abstract, but is instantiated");
    if (!direct && signature.isConstructor()) return;
    Member member = its.resolve(signature);
    if (member == null) {
      if (isComplete(its)) fault(library, signature, "is missing");
    } else if (direct || isLibrary(member)) {
      checkMember(reference.kind(), its, member);
    }
  }

  private void checkMember(Kind kind, Lineage through, Member member) {
    boolean isStatic = member.is(ACC_STATIC);
    if (isStatic != (kind == Kind.STATIC || kind == Kind.PUT_STATIC))
      fault(member, isStatic ? "is static" : "is not static");
    if (member.is(ACC_FINAL) && (kind == Kind.PUT_INSTANCE || kind == Kind.PUT_STATIC))
      fault(member, "is final, but is assigned");
    if (member.is(ACC_ABSTRACT) && kind == Kind.SPECIAL && isComplete(through))
      fault(member, "is abstract, but is called through super");
    if (member.is(ACC_PUBLIC)) return;
    if (!member.is(ACC_PROTECTED)) {
      fault(member, "is not accessible");
      return;
    }
    // A subclass may use a protected instance member only on its own kind (JVMS 4.10.1.8).
    boolean onItsOwnKind = isStatic || kind == Kind.SPECIAL || through.includes(self.name());
    boolean allowed = onItsOwnKind && lineage.includes(member.owner().name());
    if (!allowed && isComplete(lineage)) fault(member, "is protected");
  }

  /** Only a supertype that is Eddy's or the JDK's can have been lost with Netty. */
  private void checkUpcast(Upcasts.Upcast upcast) {
    Lineage its = libraryLineageOf(upcast.from());
    String to = upcast.to();
    // A variable's type may be named nowhere else, and the verifier loads it.
    if (types.isLibrary(to) && types.find(to) == null) checkType(to);
    if (its == null || its.includes(to) || !types.isProvided(to)) return;
    if (types.isLibrary(to) ? isComplete(its) : its.absent().isEmpty())
      fault(upcast.from(), null, "is not a subtype of " + Report.dotted(to));
  }

  /** A supertype that Eddy lacks is reported by itself. Any other is one that the user left out. */
  private boolean isComplete(Lineage of) {
    if (of.absent().stream().noneMatch(types::isLibrary)) of.absent().forEach(report::notGiven);
    return of.absent().isEmpty();
  }

  /** Null unless the type is Eddy's, or inherits from one that is. */
  private @Nullable Lineage libraryLineageOf(String name) {
    Shape type = types.find(name);
    return type == null || lineageOf(type).libraryType().isEmpty() ? null : lineageOf(type);
  }

  private Lineage lineageOf(Shape type) {
    return lineages.computeIfAbsent(type.name(), _ -> new Lineage(type, types));
  }

  private boolean isLibrary(Member member) {
    return types.isLibrary(member.owner().name());
  }

  private void fault(Member member, String complaint) {
    fault(member.owner().name(), member.signature(), complaint);
  }

  private void fault(String type, @Nullable Signature member, String complaint) {
    report.add(type, member, complaint, self.name(), source);
  }
}
