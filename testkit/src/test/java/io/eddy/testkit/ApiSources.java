package io.eddy.testkit;

import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.DocTree;
import com.sun.source.doctree.SnippetTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTreeScanner;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.ToolProvider;

/** The Javadoc of a module's exported packages. The sources are only parsed, which is quick. */
final class ApiSources {
  /** A method with no parameters and such a name does more than return a property. */
  private static final Pattern ACTION =
      Pattern.compile(
          "(acquire|await|build|cancel|clear|close|copy|create|duplicate|finish|fire|flush|new|next"
              + "|parse|poll|read|release|remove|reset|retain|retained|slice|sync|take|to|try)"
              + "([A-Z].*)?");

  /** Packages and public types with no comment, and such methods of interfaces and base classes. */
  final List<String> undocumented = new ArrayList<>();

  /** The code of each snippet, by where it stands. */
  final Map<String, String> snippets = new LinkedHashMap<>();

  private final DocTrees trees;

  /** The packages that a module's users may import. */
  static List<String> exportedPackages(Path sources) throws IOException {
    return Pattern.compile("exports ([\\w.]+);")
        .matcher(Files.readString(sources.resolve("module-info.java")))
        .results()
        .map(export -> export.group(1))
        .filter(name -> !name.contains(".internal"))
        .toList();
  }

  ApiSources(Path sources) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : exportedPackages(sources)) {
      Path folder = sources.resolve(name.replace('.', '/'));
      if (!Files.exists(folder.resolve("package-info.java"))) undocumented.add(name);
      try (var found = Files.newDirectoryStream(folder, "*.java")) {
        found.forEach(files::add);
      }
    }
    var compiler = ToolProvider.getSystemJavaCompiler();
    try (var manager = compiler.getStandardFileManager(null, null, null)) {
      var units = manager.getJavaFileObjectsFromPaths(files);
      var task = (JavacTask) compiler.getTask(null, manager, null, null, null, units);
      trees = DocTrees.instance(task);
      for (CompilationUnitTree unit : task.parse()) new Declarations().scan(unit, null);
    }
  }

  /** Visits what the reference shows. The parameter is the name of what encloses the tree. */
  private final class Declarations extends TreePathScanner<Void, String> {
    @Override
    public Void visitPackage(PackageTree tree, String outer) {
      if (getCurrentPath().getCompilationUnit().getTypeDecls().isEmpty()) {
        check(tree.getPackageName().toString(), true);
      }
      return null;
    }

    @Override
    public Void visitClass(ClassTree type, String outer) {
      if (!isVisible(type.getModifiers().getFlags()) || isHidden()) return null;
      Object scope = outer != null ? outer : getCurrentPath().getCompilationUnit().getPackageName();
      String name = scope + "." + type.getSimpleName();
      check(name, true);
      for (Tree member : type.getMembers()) {
        if (member instanceof ClassTree || member instanceof MethodTree) scan(member, name);
      }
      return null;
    }

    @Override
    public Void visitMethod(MethodTree method, String outer) {
      if (!isVisible(method.getModifiers().getFlags())) return null;
      var owner = (ClassTree) getCurrentPath().getParentPath().getLeaf();
      boolean isContract =
          owner.getKind() == Tree.Kind.INTERFACE
              || owner.getModifiers().getFlags().contains(Modifier.ABSTRACT);
      check(
          outer + '#' + method.getName() + '(' + method.getParameters() + ')',
          isContract && needsComment(method, owner));
      return null;
    }

    private boolean isVisible(Set<Modifier> flags) {
      TreePath parent = getCurrentPath().getParentPath();
      return parent.getLeaf().getKind() == Tree.Kind.INTERFACE
          ? !flags.contains(Modifier.PRIVATE)
          : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
    }

    private boolean isHidden() {
      DocCommentTree comment = trees.getDocCommentTree(getCurrentPath());
      return comment != null
          && comment.getBlockTags().stream().anyMatch(tag -> tag.getKind() == DocTree.Kind.HIDDEN);
    }

    private void check(String name, boolean isRequired) {
      DocCommentTree comment = trees.getDocCommentTree(getCurrentPath());
      if (isRequired && (comment == null || comment.getFullBody().isEmpty()))
        undocumented.add(name);
      new DocTreeScanner<Void, Void>() {
        @Override
        public Void visitSnippet(SnippetTree snippet, Void unused) {
          snippets.put(name + ", snippet " + snippets.size(), snippet.getBody().getBody());
          return null;
        }
      }.scan(comment, null);
    }
  }

  /** Constructors, overrides, getters and the setters that go with getters may do without. */
  private static boolean needsComment(MethodTree method, ClassTree owner) {
    boolean overrides =
        method.getModifiers().getAnnotations().stream()
            .anyMatch(annotation -> annotation.getAnnotationType().toString().equals("Override"));
    if (method.getReturnType() == null || overrides || isGetter(method)) return false;
    return method.getParameters().size() != 1
        || owner.getMembers().stream()
            .noneMatch(member -> member instanceof MethodTree getter && sets(method, getter));
  }

  private static boolean isGetter(MethodTree method) {
    return method.getParameters().isEmpty()
        && method.getReturnType() != null
        && !method.getReturnType().toString().matches("void|\\w*Future\\b.*")
        && !ACTION.matcher(method.getName()).matches();
  }

  private static boolean sets(MethodTree setter, MethodTree getter) {
    String property = getter.getName().toString().replaceFirst("^(get|is)", "");
    return isGetter(getter) && setter.getName().toString().equalsIgnoreCase("set" + property);
  }
}
