package io.eddy;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * For {@code List.of(a, b)} or {@code c ? a : b}, javac infers the nearest common supertypes. A
 * call on the result compiles only if the program may access those.
 */
class InferredTypesTest {
  private final List<String> exported =
      Pattern.compile("exports ([\\w.]+);")
          .matcher(Files.readString(Path.of("src/main/java/module-info.java")))
          .results()
          .map(match -> match.group(1))
          .toList();

  InferredTypesTest() throws IOException {}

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

  @Test
  void whatAnyTwoPublicTypesHaveInCommonIsAccessible() {
    List<Set<Class<?>>> lineages =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.eddy")
                .stream()
                .filter(type ->
                    exported.contains(type.getPackageName())
                        && !type.getPackageName().contains(".internal"))
                .<Class<?>>map(JavaClass::reflect)
                .filter(this::isAccessible)
                .map(InferredTypesTest::supertypesOf)
                .toList();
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
    assertThat(lineages.size()).isGreaterThan(100);
    assertThat(hidden).isEmpty();
  }
}
