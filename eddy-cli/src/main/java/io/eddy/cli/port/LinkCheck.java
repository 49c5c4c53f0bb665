package io.eddy.cli.port;

import static java.lang.classfile.ClassFile.ACC_ABSTRACT;
import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PROTECTED;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;

import io.eddy.cli.port.Shape.Member;
import io.eddy.cli.port.Uses.Kind;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver.ClassHierarchyInfo;
import java.lang.classfile.ClassModel;
import java.lang.constant.ClassDesc;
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
  private boolean faulty;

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
    uses.types.stream().filter(Types::isLibrary).forEach(this::checkType);
    if (lineage.libraryType().isPresent()) checkInheritance();
    uses.references.forEach(this::checkReference);
    uses.lambdas.forEach(this::checkLambda);
    if (usesLibrary && !faulty) checkAssignments();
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
      Shape parent = Types.isLibrary(name) ? types.find(name) : null;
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
        selected.stream().filter(LinkCheck::isLibrary).findFirst().orElse(selected.getFirst());
    if (blamed.is(ACC_ABSTRACT)) {
      if (isComplete(of)) fault(blamed, "is abstract, and is not implemented");
    } else if (selected.size() > 1) {
      if (isComplete(of)) fault(blamed, "conflicts with another interface's default method");
    }
  }

  private void checkLambda(Uses.Lambda lambda) {
    Shape type = types.find(lambda.type());
    if (type == null || lineageOf(type).libraryType().isEmpty()) return;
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

  /** The verifier notices code that relies on a superclass that Eddy's class does not have. */
  private void checkAssignments() {
    Set<String> consulted = new HashSet<>();
    var option = ClassFile.ClassHierarchyResolverOption.of(type -> describe(type, consulted));
    for (VerifyError error : ClassFile.of(option).verify(model)) {
      String message = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
      boolean certain = consulted.stream().allMatch(name -> types.find(name) != null);
      if (certain && consulted.stream().anyMatch(Types::isLibrary))
        fault(self.name(), null, "does not verify: " + message.replace('/', '.'));
    }
  }

  private ClassHierarchyInfo describe(ClassDesc type, Set<String> consulted) {
    String descriptor = type.descriptorString();
    String name = descriptor.substring(1, descriptor.length() - 1);
    consulted.add(name);
    Shape shape = types.find(name);
    // To the verifier, anything may be assigned to an interface.
    if (shape == null || shape.isInterface()) return ClassHierarchyInfo.ofInterface();
    lineageOf(shape); // Refuses a circular hierarchy, which the verifier would follow for ever.
    String parent = shape.superclass();
    return ClassHierarchyInfo.ofClass(parent == null ? null : ClassDesc.ofInternalName(parent));
  }

  /** A supertype that Eddy lacks is reported by itself. Any other is one that the user left out. */
  private boolean isComplete(Lineage of) {
    if (of.absent().stream().noneMatch(Types::isLibrary)) of.absent().forEach(report::notGiven);
    return of.absent().isEmpty();
  }

  private Lineage lineageOf(Shape type) {
    return lineages.computeIfAbsent(type.name(), _ -> new Lineage(type, types));
  }

  private static boolean isLibrary(Member member) {
    return Types.isLibrary(member.owner().name());
  }

  private void fault(Member member, String complaint) {
    fault(member.owner().name(), member.signature(), complaint);
  }

  private void fault(String type, @Nullable Signature member, String complaint) {
    faulty = true;
    report.add(type, member, complaint, self.name(), source);
  }
}
