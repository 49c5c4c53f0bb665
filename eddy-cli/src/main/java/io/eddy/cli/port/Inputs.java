package io.eddy.cli.port;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;

/** One pass over the classes in some folders and jars, and in the jars inside those. */
final class Inputs {
  interface Visitor {
    /** The source is the name of the innermost jar, or of the folder. */
    void visit(ClassModel model, String source);
  }

  private static final int LARGEST_CLASS = 16 << 20;
  private static final long MOST_BYTES = 4L << 30;
  private static final int MOST_FILES = 1_000_000;
  private static final int MOST_NESTED_JARS = 10_000;
  private static final int DEEPEST_NESTING = 4;

  /** Real jars unpack to about three times their size. */
  private static final int GREATEST_EXPANSION = 100;

  private static final Pattern ARCHIVE = Pattern.compile("(?is).*\\.[jwe]ar");

  private final Visitor visitor;
  private long bytes;
  private int files;
  private int nestedJars;

  /** What the outermost jar in hand may still unpack to. */
  private long allowance;

  private Inputs(Visitor visitor) {
    this.visitor = visitor;
  }

  static void read(List<Path> paths, Visitor visitor) throws IOException {
    var inputs = new Inputs(visitor);
    for (Path path : paths) {
      if (Files.isDirectory(path)) inputs.readFolder(path);
      else inputs.readFile(path, path.toString());
    }
  }

  private void readFolder(Path folder) throws IOException {
    List<Path> found;
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      found =
          all.filter(file ->
                  isWanted(folder.relativize(file).toString().replace(File.separatorChar, '/')))
              .filter(file -> !Files.isDirectory(file))
              .limit(MOST_FILES + 1)
              .sorted()
              .toList();
    } catch (UncheckedIOException failure) {
      throw unreadable(folder.toString(), "folder", requireNonNull(failure.getCause()));
    } catch (IOException failure) {
      throw unreadable(folder.toString(), "folder", failure);
    }
    for (Path file : found) readFile(file, folder.toString());
  }

  private void readFile(Path file, String folder) throws IOException {
    String where = file.toString();
    if (!Files.exists(file)) throw new IOException(where + " does not exist");
    if (!Files.isRegularFile(file)) throw new IOException(where + " is neither file nor folder");
    if (!Files.isReadable(file)) throw new IOException(where + " may not be read by this user");
    long size = Files.size(file);
    allowance = LARGEST_CLASS + GREATEST_EXPANSION * size;
    if (isClass(where)) {
      admit(where, size);
      readClass(Files.readAllBytes(file), where, folder);
    } else {
      readJar(file, where, 0);
    }
  }

  private void readJar(Path file, String where, int depth) throws IOException {
    if (depth > DEEPEST_NESTING)
      throw new IOException(where + " lies more than " + DEEPEST_NESTING + " jars deep");
    String source = where.substring(where.lastIndexOf('/') + 1);
    try (JarFile jar = open(file, where)) {
      List<JarEntry> entries =
          jar.versionedStream().filter(entry -> isWanted(entry.getName())).toList();
      // All first, so that a bomb is refused before any of it is unpacked.
      for (JarEntry entry : entries) admit(where + "!/" + entry.getRealName(), entry.getSize());
      for (JarEntry entry : entries) {
        String inner = where + "!/" + entry.getRealName();
        if (isClass(inner)) {
          var content = new ByteArrayOutputStream((int) entry.getSize());
          unpack(jar, entry, inner, content);
          readClass(content.toByteArray(), inner, source);
        } else {
          readNested(jar, entry, inner, depth + 1);
        }
      }
    }
  }

  private static JarFile open(Path file, String where) throws IOException {
    try {
      return new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
    } catch (IOException failure) {
      throw unreadable(where, "jar", failure);
    }
  }

  /** By way of a file, since only a jar's directory, at its end, shows that it is whole. */
  private void readNested(JarFile jar, JarEntry entry, String where, int depth) throws IOException {
    if (++nestedJars > MOST_NESTED_JARS) throw tooMuch(where, MOST_NESTED_JARS + " nested jars");
    Path copy = Files.createTempFile("eddy-port", ".jar");
    copy.toFile().deleteOnExit(); // For Ctrl-C.
    try {
      try (OutputStream out = Files.newOutputStream(copy)) {
        unpack(jar, entry, where, out);
      }
      readJar(copy, where, depth);
    } finally {
      Files.delete(copy);
    }
  }

  /** The JDK holds an entry neither to its declared size nor to its checksum. */
  private static void unpack(JarFile jar, JarEntry entry, String where, OutputStream out)
      throws IOException {
    var checksum = new CRC32();
    var piece = new byte[8192];
    long left = entry.getSize();
    try (InputStream in = jar.getInputStream(entry)) {
      for (int length; (length = in.read(piece)) >= 0 && (left -= length) >= 0; ) {
        checksum.update(piece, 0, length);
        out.write(piece, 0, length);
      }
    } catch (IOException failure) {
      throw unreadable(where, "jar entry", failure);
    }
    if (left != 0 || checksum.getValue() != entry.getCrc())
      throw new IOException(where + " is damaged: its size or checksum is not what the jar says");
  }

  private void admit(String where, long size) throws IOException {
    if (isClass(where) && size > LARGEST_CLASS) throw tooMuch(where, "16 MiB for one class");
    if (size < 0 || size > MOST_BYTES - bytes) throw tooMuch(where, "4 GiB unpacked");
    if (++files > MOST_FILES) throw tooMuch(where, MOST_FILES + " classes and jars");
    bytes += size;
    allowance -= size;
    if (allowance < 0)
      throw new IOException(
          "%s makes its jar unpack to over %d times its size, as a zip bomb does"
              .formatted(where, GREATEST_EXPANSION));
  }

  /** Parsing is lazy, so damage may come to light only during the visit. */
  private void readClass(byte[] content, String where, String source) throws IOException {
    refuseIfNewer(content, where);
    try {
      ClassModel model = ClassFile.of().parse(content);
      if (!model.isModuleInfo()) visitor.visit(model, source);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | ClassCastException failure) {
      throw unreadable(where, "class file", failure);
    }
  }

  private static void refuseIfNewer(byte[] content, String where) throws IOException {
    var header = ByteBuffer.wrap(content);
    if (content.length < 8 || header.getInt(0) != ClassFile.MAGIC_NUMBER) return;
    int ahead = header.getChar(6) - ClassFile.latestMajorVersion();
    if (ahead > 0)
      throw new IOException(
          "%s is compiled for Java %d. Set JAVA_HOME to a JDK that new, and run this again"
              .formatted(where, Runtime.version().feature() + ahead));
  }

  private static boolean isClass(String name) {
    return name.endsWith(".class");
  }

  private static boolean isWanted(String name) {
    return (isClass(name) || ARCHIVE.matcher(name).matches())
        // macOS leaves a file of attributes, named ._NAME, beside each that it copies or zips.
        && !name.startsWith("._", name.lastIndexOf('/') + 1)
        // A JVM loads these only from a multi-release jar, which lists them by their plain names.
        && !name.contains("META-INF/versions/");
  }

  private static IOException unreadable(String where, String kind, Exception cause) {
    String reason =
        switch (cause) {
          case FileSystemLoopException loop -> "the link " + loop.getFile() + " leads in a circle";
          case AccessDeniedException denied -> denied.getFile() + " may not be read by this user";
          default -> cause.getMessage();
        };
    return new IOException(where + " is not a readable " + kind + ": " + reason, cause);
  }

  private static IOException tooMuch(String where, String limit) {
    return new IOException(where + " goes past the limit of " + limit);
  }
}
