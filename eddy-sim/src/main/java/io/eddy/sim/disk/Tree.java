package io.eddy.sim.disk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A disk's names. As in a journaling file system, each change to them is atomic, and they become
 * durable in order.
 */
final class Tree {
  /** Past this the oldest changes become durable, so that deleted files are not kept for ever. */
  private static final int MAX_UNFORCED = 64;

  private final Inode root = new Inode(0, true, Instant.EPOCH);
  private final Space space;

  /** What undoes each change that is not durable, oldest first. */
  private final ArrayDeque<Runnable> unforced = new ArrayDeque<>();

  private long changes;

  Tree(Space space) {
    this.space = space;
  }

  @Nullable Inode find(DiskPath path) throws IOException {
    return path.fromRoot().isEmpty() ? root : parentOf(path).children.get(nameOf(path));
  }

  Inode get(DiskPath path) throws IOException {
    Inode found = find(path);
    if (found == null) throw new NoSuchFileException(path.toString());
    return found;
  }

  private Inode parentOf(DiskPath path) throws IOException {
    List<String> names = path.fromRoot();
    if (names.isEmpty()) throw new FileSystemException("/", null, "Device or resource busy");
    Inode directory = root;
    for (String name : names.subList(0, names.size() - 1)) {
      directory = directory.children.get(name);
      if (directory == null) throw new NoSuchFileException(path.toString());
      if (!directory.isDirectory)
        throw new FileSystemException(path.toString(), null, "Not a directory");
    }
    return directory;
  }

  private static String nameOf(DiskPath path) {
    return path.fromRoot().getLast();
  }

  Inode create(DiskPath path, boolean isDirectory, Instant now) throws IOException {
    if (find(path) != null) throw new FileAlreadyExistsException(path.toString());
    var inode = new Inode(changes + 1, isDirectory, now);
    record(link(path, inode));
    return inode;
  }

  void delete(DiskPath path) throws IOException {
    Inode inode = get(path);
    if (!inode.children.isEmpty()) throw new DirectoryNotEmptyException(path.toString());
    record(link(path, null));
    forget(inode);
  }

  /** Replaces whatever is at the target. */
  void move(DiskPath source, DiskPath target) throws IOException {
    Inode inode = get(source);
    Inode replaced = find(target);
    if (replaced == inode) return;
    if (target.toAbsolutePath().normalize().startsWith(source.toAbsolutePath().normalize()))
      throw new FileSystemException(source.toString(), target.toString(), "Invalid argument");
    if (replaced != null && !replaced.children.isEmpty())
      throw new DirectoryNotEmptyException(target.toString());
    Runnable restoreTarget = link(target, inode);
    Runnable restoreSource = link(source, null);
    record(() -> {
      restoreSource.run();
      restoreTarget.run();
    });
    if (replaced != null) forget(replaced);
  }

  /** Gives the name to the inode, or to nothing, and returns what undoes that. */
  private Runnable link(DiskPath path, @Nullable Inode inode) throws IOException {
    Inode directory = parentOf(path);
    String name = nameOf(path);
    Inode before = directory.children.get(name);
    directory.children.compute(name, (_, _) -> inode);
    directory.lastChange = changes + 1;
    return () -> directory.children.compute(name, (_, _) -> before);
  }

  private void forget(Inode inode) {
    inode.isDeleted = true;
    space.used -= inode.contents.size();
  }

  private void record(Runnable undo) {
    changes++;
    unforced.add(undo);
    force(changes - MAX_UNFORCED);
  }

  /** Makes the first so many changes durable. */
  void force(long count) {
    while (unforced.size() > changes - count) unforced.remove();
  }

  void losePower(RandomGenerator random) {
    for (int lost = random.nextInt(unforced.size() + 1); lost > 0; lost--)
      requireNonNull(unforced.pollLast()).run();
    unforced.clear();
    space.used = 0;
    recover(root, random);
  }

  private void recover(Inode inode, RandomGenerator random) {
    inode.isDeleted = false;
    inode.contents.losePower(random);
    space.used += inode.contents.size();
    for (Inode child : inode.children.values()) recover(child, random);
  }
}
