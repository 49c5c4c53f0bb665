package io.eddy.sim.disk;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Files} calls. Each disk has its own, so the JDK copies between two disks by itself.
 */
final class DiskProvider extends FileSystemProvider {
  static final String SCHEME = "simulated";

  private final Disk disk;

  DiskProvider(Disk disk) {
    this.disk = disk;
  }

  private DiskPath checked(Path path) throws IOException {
    disk.machine.checkAccess();
    return DiskPath.on(disk, path);
  }

  private Inode inode(Path path) throws IOException {
    return disk.tree.get(checked(path));
  }

  private Inode create(Path path, boolean isDirectory) throws IOException {
    Inode created = disk.tree.create(checked(path), isDirectory, disk.machine.now());
    disk.machine.wrote();
    return created;
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (options.contains(APPEND) && (options.contains(READ) || options.contains(TRUNCATE_EXISTING)))
      throw new IllegalArgumentException("APPEND goes with neither READ nor TRUNCATE_EXISTING");
    boolean writes = options.contains(WRITE) || options.contains(APPEND);
    boolean creates =
        options.contains(CREATE_NEW)
            || (options.contains(CREATE) && disk.tree.find(checked(path)) == null);
    Inode inode = writes && creates ? create(path, false) : inode(path);
    if (writes && inode.isDirectory)
      throw new FileSystemException(path.toString(), null, "Is a directory");
    var channel = new DiskChannel(disk, inode, options);
    if (writes && options.contains(TRUNCATE_EXISTING)) channel.truncate(0);
    if (options.contains(DELETE_ON_CLOSE)) delete(path); // At once, as on Unix.
    return channel;
  }

  @Override
  public FileChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path path, DirectoryStream.Filter<? super Path> filter) throws IOException {
    Inode directory = inode(path);
    if (!directory.isDirectory) throw new NotDirectoryException(path.toString());
    List<Path> entries = new ArrayList<>();
    for (String name : List.copyOf(directory.children.keySet())) {
      if (filter.accept(path.resolve(name))) entries.add(path.resolve(name));
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return entries.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
    create(path, true);
  }

  @Override
  public void delete(Path path) throws IOException {
    disk.tree.delete(checked(path));
    disk.machine.wrote();
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) throws IOException {
    Inode original = inode(source);
    if (original == disk.tree.find(checked(target))) return;
    if (List.of(options).contains(REPLACE_EXISTING)) deleteIfExists(target);
    if (original.isDirectory) createDirectory(target);
    else Files.write(target, Files.readAllBytes(source), CREATE_NEW);
    if (List.of(options).contains(COPY_ATTRIBUTES)) inode(target).modified = original.modified;
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    Inode moved = inode(source);
    Inode replaced = disk.tree.find(checked(target));
    if (replaced != null && replaced != moved) {
      boolean isAtomic = List.of(options).contains(ATOMIC_MOVE);
      if (!isAtomic && !List.of(options).contains(REPLACE_EXISTING))
        throw new FileAlreadyExistsException(target.toString());
      if (isAtomic && replaced.isDirectory != moved.isDirectory)
        throw new FileSystemException(
            source.toString(), target.toString(), "Only one of them is a directory");
      // The JDK takes two steps unless the move is to be atomic, and a crash can come between.
      if (!isAtomic) delete(target);
    }
    disk.tree.move(checked(source), checked(target));
    disk.machine.wrote();
  }

  @Override
  public boolean isSameFile(Path path, Path other) throws IOException {
    return path.equals(other) || (other.getFileSystem() == disk && inode(path) == inode(other));
  }

  @Override
  public boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    inode(path);
    return disk.space;
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    inode(path);
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return type == BasicFileAttributeView.class ? type.cast(new View(path)) : null;
  }

  private final class View implements BasicFileAttributeView {
    private final Path path;

    View(Path path) {
      this.path = path;
    }

    @Override
    public String name() {
      return "basic";
    }

    @Override
    public BasicFileAttributes readAttributes() throws IOException {
      return inode(path).attributes();
    }

    @Override
    public void setTimes(
        @Nullable FileTime modified, @Nullable FileTime accessed, @Nullable FileTime created)
        throws IOException {
      if (modified != null) inode(path).modified = modified.toInstant();
    }
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    if (type != BasicFileAttributes.class) throw Disk.lacks(type.getSimpleName());
    return type.cast(inode(path).attributes());
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
    throw Disk.lacks("attributes by name. Ask for BasicFileAttributes");
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw Disk.lacks("attributes by name. Use a BasicFileAttributeView");
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException("Only Host.disk() makes a simulated disk");
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    return disk;
  }

  @Override
  public Path getPath(URI uri) {
    return disk.getPath(uri.getPath());
  }
}
