package io.eddy.bridge.build;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the bridge's classes out of all of Eddy's that are on its own class path. */
public final class Assembler {
  private static final String EDDY = "io/eddy/";
  private static final String NETTY = "io/netty/";
  private static final String TOOL = "io/eddy/bridge/build/";
  private static final Pattern TOP_LEVEL_CLASS = Pattern.compile(EDDY + "[\\w/]+");

  // Sorted, so that the same classes always give the same bytes.
  private final Map<String, byte[]> classes = new TreeMap<>();
  private final Map<String, String> targets = new TreeMap<>();
  private final Set<String> replaced = new HashSet<>();

  private Assembler() {}

  /** Takes the folder in which to write {@code io/netty}. */
  public static void main(String[] args) throws IOException {
    var assembler = new Assembler();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      assembler.read(Path.of(entry));
    }
    assembler.write(Path.of(args[0]));
  }

  private void read(Path entry) throws IOException {
    if (Files.isRegularFile(entry)) {
      try (FileSystem jar = FileSystems.newFileSystem(entry)) {
        read(jar.getPath("/"));
      }
      return;
    }
    if (!Files.isDirectory(entry.resolve(EDDY))) return;
    try (Stream<Path> files = Files.walk(entry.resolve(EDDY))) {
      for (Path file : files.filter(file -> file.toString().endsWith(".class")).toList()) {
        add(Files.readAllBytes(file));
      }
    }
  }

  private void add(byte[] classFile) {
    var model = ClassFile.of().parse(classFile);
    String name = model.thisClass().asInternalName();
    if (name.startsWith(TOOL) || name.endsWith("/package-info")) return;
    // This module comes first on the class path.
    if (Merger.mark(model, Replaces.class).isPresent()) replaced.add(name);
    if (classes.containsKey(name) && replaced.contains(name.replaceFirst("\\$.*", ""))) return;
    if (classes.put(name, classFile) != null) {
      throw new IllegalStateException("Two modules have a class " + name);
    }
    Merger.mark(model, AddsTo.class)
        .map(mark -> (AnnotationValue.OfClass) mark.elements().getFirst().value())
        .map(target -> target.className().stringValue())
        .ifPresent(descriptor -> targets.put(name, descriptor.replaceAll("^L|;$", "")));
  }

  private void write(Path folder) throws IOException {
    delete(folder.resolve(NETTY));
    ClassFile format =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(ClassLoader.getSystemClassLoader())
                    .cached()));
    for (var merged : merge().entrySet()) {
      Path file = folder.resolve(relocate(merged.getKey()) + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, Names.rewrite(merged.getValue().build(format), this::relocate));
    }
  }

  private Map<String, Merger> merge() throws IOException {
    var merged = new TreeMap<String, Merger>();
    for (String name : classes.keySet()) {
      if (targets.containsKey(name)) continue;
      if (merged.put(retarget(name), new Merger(retargeted(name))) != null) {
        throw new IllegalStateException(name + " would hide " + retarget(name));
      }
    }
    for (var addition : targets.entrySet()) {
      Merger target = merged.get(addition.getValue());
      if (target == null) throw new IllegalStateException(addition.getKey() + " has no target");
      target.take(retargeted(addition.getKey()));
    }
    return merged;
  }

  private ClassModel retargeted(String name) throws IOException {
    return ClassFile.of().parse(Names.rewrite(requireNonNull(classes.get(name)), this::retarget));
  }

  private String retarget(String text) {
    if (!text.contains(EDDY)) return text;
    return TOP_LEVEL_CLASS
        .matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(targets.getOrDefault(name.group(), name.group())));
  }

  // Other text, such as the name of a property or of a flight-recorder event, stays Eddy's.
  private String relocate(String text) {
    if (text.startsWith("io.eddy.") && classes.containsKey(text.replace('.', '/'))) {
      return "io.netty." + text.substring(EDDY.length());
    }
    return text.replace(EDDY, NETTY);
  }

  private static void delete(Path folder) throws IOException {
    if (!Files.exists(folder)) return;
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
    }
  }
}
