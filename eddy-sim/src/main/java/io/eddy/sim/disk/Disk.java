package io.eddy.sim.disk;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/** One host's files. Only the simulation's thread may call it. */
public final class Disk extends FileSystem {
  /** What a disk needs of its host. */
  public interface Machine {
    /** Throws if the caller may not use the disk. */
    void checkAccess() throws IOException;

    Instant now();

    /** Hears of a change that is not durable yet. */
    void wrote();

    /** Lets the time that a force takes pass, and then has it take effect. */
    void force(Runnable effect);
  }

  final Machine machine;
  final Space space = new Space();
  final Tree tree = new Tree(space);

  /** How many processes have ended. A channel belongs to the one that opened it. */
  int process;

  private final DiskProvider provider = new DiskProvider(this);

  public Disk(Machine machine) {
    this.machine = machine;
  }

  static UnsupportedOperationException lacks(String feature) {
    return new UnsupportedOperationException("A simulated disk has no " + feature);
  }

  public void capacity(long bytes) {
    space.capacity = bytes;
  }

  /** Lets no file grow, and returns what ends that. */
  public Runnable fill() {
    space.fills++;
    return () -> space.fills--;
  }

  /** Closes every channel. What the process wrote stays with the kernel, forced or not. */
  public void endProcess() {
    process++;
  }

  /** Keeps some of what has not been forced, and loses the rest. */
  public void losePower(RandomGenerator random) {
    tree.losePower(random);
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException("A simulated disk lasts as long as its simulation");
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of(space);
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public Path getPath(String first, String... more) {
    var text = new StringBuilder(first);
    for (String part : more) text.append(text.isEmpty() ? "" : "/").append(part);
    return DiskPath.parse(this, text.toString());
  }

  @Override
  public PathMatcher getPathMatcher(String syntaxAndPattern) {
    PathMatcher matcher = FileSystems.getDefault().getPathMatcher(syntaxAndPattern);
    return path -> matcher.matches(Path.of(path.toString()));
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw lacks("users");
  }

  @Override
  public WatchService newWatchService() {
    throw lacks("watch service");
  }
}
