package io.eddy.cli.port;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a ported program would find: the JDK's, Eddy's and its own. Eddy's answer to
 * Netty's names too, so that the user's classes are checked, and reported, just as they are.
 */
final class Types {
  private static final String EDDY = "io/eddy/";

  /** Nearly all code that uses Netty names one of these, and no other library has them. */
  private static final List<String> LANDMARKS =
      List.of("/buffer/ByteBuf", "/channel/ChannelHandlerContext", "/channel/EventLoopGroup");

  /** The packages of Netty's protocol jars, which stay on the class path beside the bridge. */
  private static final Pattern KEPT =
      Pattern.compile(
          "(resolver/dns|handler/proxy|handler/codec/"
              + "(dns|socksx?|haproxy|mqtt|redis|memcache|smtp|stomp|compression))/");

  private final String netty;
  private final Map<String, Shape> originals = new HashMap<>();
  private final Map<String, Shape> bridge = new HashMap<>();
  private final Map<String, Shape> own = new HashMap<>();
  private final Map<String, Optional<Shape>> provided = new HashMap<>();

  /** The prefix is the package under which the user's code knows Netty. */
  Types(String prefix) {
    netty = prefix.replace('.', '/') + '/';
  }

  /** The package that Netty has been moved to, if this name shows one. */
  static Optional<String> nettyPrefixOf(String name) {
    if (name.startsWith(EDDY)) return Optional.empty();
    return LANDMARKS.stream()
        .filter(name::endsWith)
        .findFirst()
        .map(landmark -> name.substring(0, name.length() - landmark.length()));
  }

  /** Whether porting renames it. What names Eddy already was compiled against it, and stays. */
  boolean isLibrary(String name) {
    return name.startsWith(netty);
  }

  /** Whether a class of the input is Netty's or Eddy's, and so not the user's to port. */
  boolean isSkipped(String name) {
    return isLibrary(name) || (name.startsWith(EDDY) && isProvided(name));
  }

  /** Whether Eddy or the JDK has it. */
  boolean isProvided(String name) {
    return provided.computeIfAbsent(name, this::load).isPresent();
  }

  /** As on a class path, the first of a name hides the rest. */
  void add(ClassModel model) {
    Shape shape = Shape.of(model, UnaryOperator.identity());
    own.putIfAbsent(shape.name(), shape);
  }

  /** Keeps a class of Netty's own, which shows what the user's methods override. */
  void addOriginal(ClassModel model) {
    Shape shape = Shape.of(model, UnaryOperator.identity());
    originals.putIfAbsent(shape.name(), shape);
  }

  /** Once the bridge has a class, it stands in for Netty, and Eddy's libraries do not. */
  void addToBridge(ClassModel model) {
    Shape shape = Shape.of(model, text -> text.replace("io/netty/", netty));
    bridge.putIfAbsent(shape.name(), shape);
  }

  boolean hasBridge() {
    return bridge.containsKey(netty + "bridge/ClassPath");
  }

  /** The class as it is before porting. */
  @Nullable Shape findOriginal(String name) {
    return isLibrary(name) ? originals.get(name) : find(name);
  }

  @Nullable Shape find(String name) {
    Shape shape = own.get(name);
    return shape != null ? shape : provided.computeIfAbsent(name, this::load).orElse(null);
  }

  private Optional<Shape> load(String name) {
    boolean renamed = name.startsWith(netty);
    if (renamed && hasBridge()) {
      boolean kept = KEPT.matcher(name.substring(netty.length())).lookingAt();
      return Optional.ofNullable(bridge.getOrDefault(name, kept ? originals.get(name) : null));
    }
    String file = (renamed ? EDDY + name.substring(netty.length()) : name) + ".class";
    ClassLoader loader =
        file.startsWith(EDDY) ? Types.class.getClassLoader() : ClassLoader.getPlatformClassLoader();
    if (name.contains(".")) return Optional.empty(); // No class has such a name, but a path may.
    try (InputStream in = loader.getResourceAsStream(file)) {
      if (in == null) return Optional.empty();
      ClassModel model = ClassFile.of().parse(in.readAllBytes());
      return Optional.of(Shape.of(model, text -> renamed ? text.replace(EDDY, netty) : text));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
