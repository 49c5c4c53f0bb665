import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jdk.javadoc.doclet.DocletEnvironment;
import jdk.javadoc.doclet.StandardDoclet;

/**
 * The standard doclet, made to leave out the internal supertypes of public classes.
 *
 * <p>Excluding a package does not do that: its classes still show as supertypes, with all of their
 * members. Nor does {@code @hidden}, which would be needed on every member and is lost in another
 * module's class files. So before pages are made, this changes javadoc's model: those types and
 * their members become package-private. Where they implement a public method, the implementation is
 * removed, so that the method shows as inherited from the type that declares it.
 */
public final class PublicApiDoclet extends StandardDoclet {
  /** Types marked {@code @hidden} that have subclasses in another module. */
  private static final Set<String> HIDDEN_ACROSS_MODULES =
      Set.of("io.eddy.handler.codec.ConvertingHeaders");

  private DocletEnvironment environment;

  @Override
  public boolean run(DocletEnvironment environment) {
    this.environment = environment;
    Set<TypeElement> shown = new LinkedHashSet<>();
    for (TypeElement type : ElementFilter.typesIn(environment.getIncludedElements())) {
      shown.addAll(lineage(type));
    }
    // Found first and changed afterwards, since each change affects what overrides what.
    List<Element> internal = new ArrayList<>();
    List<Element> implementations = new ArrayList<>();
    for (TypeElement type : shown) {
      if (isInternal(type)) {
        internal.add(type);
        internal.addAll(type.getEnclosedElements());
      }
      for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
        List<TypeElement> declarers = declarers(method, type);
        if (declarers.stream().allMatch(PublicApiDoclet::isInternal)) {
          if (declarers.stream().anyMatch(parent -> isHook(method, parent))) internal.add(method);
        } else if (isInternal(type)) {
          implementations.add(method);
        }
      }
    }
    for (Element element : internal) ((Symbol) element).flags_field &= ~Flags.AccessFlags;
    for (Element method : implementations)
      ((Symbol) method).owner.members().remove((Symbol) method);
    return super.run(environment);
  }

  /** The type and all of its supertypes. */
  private Set<TypeElement> lineage(TypeElement type) {
    Set<TypeElement> all = new LinkedHashSet<>(List.of(type));
    for (TypeMirror parent : environment.getTypeUtils().directSupertypes(type.asType())) {
      all.addAll(lineage((TypeElement) ((DeclaredType) parent).asElement()));
    }
    return all;
  }

  private static boolean isInternal(TypeElement type) {
    String name = type.getQualifiedName().toString();
    return name.contains(".internal.") || HIDDEN_ACROSS_MODULES.contains(name);
  }

  /** The supertypes that declare a method which this one overrides. */
  private List<TypeElement> declarers(ExecutableElement method, TypeElement owner) {
    List<TypeElement> found = new ArrayList<>();
    for (TypeElement parent : lineage(owner)) {
      for (ExecutableElement inherited : ElementFilter.methodsIn(parent.getEnclosedElements())) {
        if (environment.getElementUtils().overrides(method, inherited, owner)) found.add(parent);
      }
    }
    return found;
  }

  /**
   * Whether an override is there only for its internal supertype to call. One that a class has
   * chosen to make public is API, but an interface leaves it no choice.
   */
  private static boolean isHook(ExecutableElement method, TypeElement parent) {
    return parent.getKind().isInterface() || !method.getModifiers().contains(Modifier.PUBLIC);
  }
}
