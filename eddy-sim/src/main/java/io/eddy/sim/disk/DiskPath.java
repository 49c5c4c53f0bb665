package io.eddy.sim.disk;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path as Unix writes it, on any platform. The working directory is the root. Immutable. */
final class DiskPath implements Path {
  private final Disk disk;
  private final boolean absolute;
  private final List<String> names;

  private DiskPath(Disk disk, boolean absolute, List<String> names) {
    this.disk = disk;
    this.absolute = absolute;
    this.names = names;
  }

  static DiskPath parse(Disk disk, String text) {
    if (text.indexOf(0) >= 0) throw new InvalidPathException(text, "Nul character not allowed");
    List<String> names = Arrays.stream(text.split("/")).filter(name -> !name.isEmpty()).toList();
    return new DiskPath(disk, text.startsWith("/"), names);
  }

  static DiskPath on(Disk disk, Path path) {
    if (path instanceof DiskPath own && own.disk == disk) return own;
    throw new ProviderMismatchException(path + " is not on this simulated disk");
  }

  /** The names that lead to it from the root, with no dots. */
  List<String> fromRoot() {
    return toAbsolutePath().normalize().names;
  }

  /** The empty path has one name, which is empty. */
  private List<String> elements() {
    return names.isEmpty() && !absolute ? List.of("") : names;
  }

  @Override
  public Disk getFileSystem() {
    return disk;
  }

  @Override
  public boolean isAbsolute() {
    return absolute;
  }

  @Override
  public @Nullable Path getRoot() {
    return absolute ? new DiskPath(disk, true, List.of()) : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return getNameCount() == 0 ? null : getName(getNameCount() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    if (names.size() < (absolute ? 1 : 2)) return null;
    return new DiskPath(disk, absolute, names.subList(0, names.size() - 1));
  }

  @Override
  public int getNameCount() {
    return elements().size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int begin, int end) {
    if (begin < 0 || end <= begin || end > getNameCount())
      throw new IllegalArgumentException(this + " has no names from " + begin + " to " + end);
    return parse(disk, String.join("/", elements().subList(begin, end)));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof DiskPath start
        && start.disk == disk
        && start.absolute == absolute
        && Collections.indexOfSubList(elements(), start.elements()) == 0;
  }

  @Override
  public boolean endsWith(Path other) {
    if (!(other instanceof DiskPath end) || end.disk != disk) return false;
    if (end.absolute) return equals(end);
    return Collections.indexOfSubList(elements().reversed(), end.elements().reversed()) == 0;
  }

  @Override
  public DiskPath normalize() {
    List<String> kept = new ArrayList<>();
    for (String name : names) {
      boolean goesUp = name.equals("..");
      if (goesUp && !kept.isEmpty() && !kept.getLast().equals("..")) kept.removeLast();
      else if (!name.equals(".") && !(goesUp && absolute)) kept.add(name);
    }
    return new DiskPath(disk, absolute, kept);
  }

  @Override
  public Path resolve(Path other) {
    DiskPath rest = on(disk, other);
    if (rest.absolute) return rest;
    return new DiskPath(
        disk, absolute, Stream.concat(names.stream(), rest.names.stream()).toList());
  }

  @Override
  public Path relativize(Path other) {
    List<String> from = normalize().names;
    List<String> to = on(disk, other).normalize().names;
    int shared = 0;
    while (shared < Math.min(from.size(), to.size()) && from.get(shared).equals(to.get(shared)))
      shared++;
    if (other.isAbsolute() != absolute || from.lastIndexOf("..") >= shared)
      throw new IllegalArgumentException("No relative path leads from " + this + " to " + other);
    List<String> way = new ArrayList<>(Collections.nCopies(from.size() - shared, ".."));
    way.addAll(to.subList(shared, to.size()));
    return new DiskPath(disk, false, way);
  }

  @Override
  public URI toUri() {
    try {
      return new URI(DiskProvider.SCHEME, null, toAbsolutePath().toString(), null);
    } catch (URISyntaxException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override
  public DiskPath toAbsolutePath() {
    return new DiskPath(disk, true, names);
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    disk.provider().checkAccess(this);
    return toAbsolutePath().normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw Disk.lacks("watch service");
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DiskPath path
        && path.disk == disk
        && path.absolute == absolute
        && path.names.equals(names);
  }

  /** No identity goes into it, so that a hash table of paths has the same order in each run. */
  @Override
  public int hashCode() {
    return names.hashCode();
  }

  @Override
  public String toString() {
    return (absolute ? "/" : "") + String.join("/", names);
  }
}
