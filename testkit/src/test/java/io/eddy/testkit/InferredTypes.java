package io.eddy.testkit;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * For {@code List.of(a, b)} or {@code c ? a : b}, javac infers the nearest common supertypes. A
 * call on the result compiles only if the program may access those.
 */
public final class InferredTypes {
  private final List<String> exported = new ArrayList<>();
  private final List<Set<Class<?>>> lineages = new ArrayList<>();

  /** Looks at the public types of the modules in these folders. */
  public InferredTypes(String... modules) throws IOException, ClassNotFoundException {
    for (String module : modules) {
      Path sources = Path.of(module, "src/main/java");
      var exports =
          Pattern.compile("exports ([\\w.]+);")
              .matcher(Files.readString(sources.resolve("module-info.java")));
      while (exports.find()) addPackage(sources, exports.group(1));
    }
  }

  private void addPackage(Path sources, String name) throws IOException, ClassNotFoundException {
    exported.add(name);
    if (name.contains(".internal")) return;
    try (var files =
        Files.newDirectoryStream(sources.resolve(name.replace('.', '/')), "[A-Z]*.java")) {
      for (Path file : files) {
        String type = name + '.' + file.getFileName().toString().replace(".java", "");
        for (Class<?> member :
            Class.forName(type, false, getClass().getClassLoader()).getNestMembers()) {
          if (isAccessible(member)) lineages.add(supertypesOf(member));
        }
      }
    }
  }

  private boolean isAccessible(Class<?> type) {
    return !type.getName().startsWith("io.eddy.")
        || (Modifier.isPublic(type.getModifiers()) && exported.contains(type.getPackageName()));
  }

  private static Set<Class<?>> supertypesOf(Class<?> type) {
    Set<Class<?>> all = new HashSet<>(Set.of(type));
    if (type.getSuperclass() != null) all.addAll(supertypesOf(type.getSuperclass()));
    for (Class<?> each : type.getInterfaces()) all.addAll(supertypesOf(each));
    return all;
  }

  public int publicTypes() {
    return lineages.size();
  }

  /** What two public types have in common, and a program cannot access. */
  public Set<String> hidden() {
    Set<String> hidden = new TreeSet<>();
    for (Set<Class<?>> first : lineages) {
      for (Set<Class<?>> second : lineages) {
        List<Class<?>> common = first.stream().filter(second::contains).toList();
        for (Class<?> type : common) {
          boolean isNearest =
              common.stream().noneMatch(other -> other != type && type.isAssignableFrom(other));
          if (isNearest && !isAccessible(type)) hidden.add(type.getName());
        }
      }
    }
    return hidden;
  }
}
