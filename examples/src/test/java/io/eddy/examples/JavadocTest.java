package io.eddy.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExportsTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every public type that a library exports has a summary. The sources are only parsed. */
class JavadocTest {
  @AutoClose
  private final StandardJavaFileManager files =
      ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, UTF_8);

  private JavacTask parserOf(List<Path> sources) {
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler()
            .getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
  }

  /** Leaves out the packages that are exported only to named modules. */
  private List<Path> exportedSources(Path root) throws IOException {
    CompilationUnitTree descriptor =
        parserOf(List.of(root.resolve("module-info.java"))).parse().iterator().next();
    List<Path> sources = new ArrayList<>();
    for (Tree directive : descriptor.getModule().getDirectives()) {
      if (!(directive instanceof ExportsTree export) || export.getModuleNames() != null) continue;
      Path folder = root.resolve(export.getPackageName().toString().replace('.', '/'));
      try (Stream<Path> listed = Files.list(folder)) {
        listed.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
      }
    }
    assertThat(sources).as("the sources that %s exports", root).isNotEmpty();
    return sources;
  }

  private List<String> undocumentedTypes(Path root) throws IOException {
    JavacTask parser = parserOf(exportedSources(root));
    List<String> found = new ArrayList<>();
    for (CompilationUnitTree unit : parser.parse()) {
      for (Tree type : unit.getTypeDecls()) {
        var path = new TreePath(new TreePath(unit), type);
        collect(DocTrees.instance(parser), path, unit.getPackageName().toString(), found);
      }
    }
    return found;
  }

  private static void collect(DocTrees docs, TreePath path, String owner, List<String> found) {
    if (!(path.getLeaf() instanceof ClassTree type)
        || !isPublic(type, path.getParentPath().getLeaf())) return;
    String name = owner + '.' + type.getSimpleName();
    var comment = docs.getDocCommentTree(path);
    if (comment == null || comment.getFirstSentence().isEmpty()) found.add(name);
    for (Tree member : type.getMembers()) collect(docs, new TreePath(path, member), name, found);
  }

  private static boolean isPublic(ClassTree type, Tree parent) {
    return type.getModifiers().getFlags().contains(Modifier.PUBLIC)
        || parent.getKind() == Tree.Kind.INTERFACE
        || parent.getKind() == Tree.Kind.ANNOTATION_TYPE;
  }

  @ParameterizedTest
  @ValueSource(strings = {"core", "handlers", "http", "http2", "micrometer", "sim"})
  void everyPublicTypeHasJavadoc(String library) throws IOException {
    assertThat(undocumentedTypes(Path.of("..", "eddy-" + library, "src/main/java")))
        .as("public types without Javadoc")
        .isEmpty();
  }

  @Test
  void aMissingCommentWouldBeNoticed(@TempDir Path root) throws IOException {
    Files.writeString(
        root.resolve("module-info.java"), "module m { exports api; exports inner to friend; }");
    Files.writeString(
        Files.createDirectory(root.resolve("inner")).resolve("Shared.java"),
        "package inner; public class Shared {}");
    Files.writeString(
        Files.createDirectory(root.resolve("api")).resolve("Bare.java"),
        """
        package api;
        // Not Javadoc.
        public class Bare {
          /** Has a summary. */
          public interface Described { record Implicit() {} }
          /** */
          public enum Blank {}
          static class Hidden { public class Unreachable {} }
        }
        """);
    assertThat(undocumentedTypes(root))
        .containsExactly("api.Bare", "api.Bare.Described.Implicit", "api.Bare.Blank");
  }
}
