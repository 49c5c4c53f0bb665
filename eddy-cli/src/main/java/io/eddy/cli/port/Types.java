package io.eddy.cli.port;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a ported program would find: the JDK's, Eddy's and its own. Eddy's answer to
 * Netty's names too, so that the user's classes are checked, and reported, just as they are.
 */
final class Types {
  static final String NETTY = "io/netty/";
  static final String EDDY = "io/eddy/";

  private final Map<String, Shape> own = new HashMap<>();
  private final Map<String, Optional<Shape>> provided = new HashMap<>();

  static boolean isLibrary(String name) {
    return name.startsWith(NETTY) || name.startsWith(EDDY);
  }

  /** As on a class path, the first of a name hides the rest. */
  void add(ClassModel model) {
    Shape shape = Shape.of(model, UnaryOperator.identity());
    own.putIfAbsent(shape.name(), shape);
  }

  @Nullable Shape find(String name) {
    Shape shape = own.get(name);
    return shape != null ? shape : provided.computeIfAbsent(name, Types::load).orElse(null);
  }

  private static Optional<Shape> load(String name) {
    boolean netty = name.startsWith(NETTY);
    String file = (netty ? EDDY + name.substring(NETTY.length()) : name) + ".class";
    ClassLoader loader =
        isLibrary(name) ? Types.class.getClassLoader() : ClassLoader.getPlatformClassLoader();
    if (name.contains(".")) return Optional.empty(); // No class has such a name, but a path may.
    try (InputStream in = loader.getResourceAsStream(file)) {
      if (in == null) return Optional.empty();
      ClassModel model = ClassFile.of().parse(in.readAllBytes());
      return Optional.of(Shape.of(model, text -> netty ? text.replace(EDDY, NETTY) : text));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
