package io.eddy.sim.disk;

import java.nio.channels.FileLock;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A file or a directory, apart from its name. */
final class Inode {
  private record Attributes(
      boolean isDirectory,
      long size,
      FileTime creationTime,
      FileTime lastModifiedTime,
      Object fileKey)
      implements BasicFileAttributes {
    @Override
    public FileTime lastAccessTime() {
      return lastModifiedTime;
    }

    @Override
    public boolean isRegularFile() {
      return !isDirectory;
    }

    @Override
    public boolean isSymbolicLink() {
      return false;
    }

    @Override
    public boolean isOther() {
      return false;
    }
  }

  /** The number of the {@link Tree}'s change that made it. */
  final long number;

  final boolean isDirectory;
  final SortedMap<String, Inode> children = new TreeMap<>();
  final Contents contents = new Contents();
  final List<FileLock> locks = new ArrayList<>();
  Instant modified;

  /** The last of the {@link Tree}'s changes that a force of this makes durable. */
  long lastChange;

  /** A deleted file can still be written, but no longer counts against the disk's space. */
  boolean isDeleted;

  private final Instant created;

  Inode(long number, boolean isDirectory, Instant now) {
    this.number = lastChange = number;
    this.isDirectory = isDirectory;
    created = modified = now;
  }

  BasicFileAttributes attributes() {
    return new Attributes(
        isDirectory, contents.size(), FileTime.from(created), FileTime.from(modified), number);
  }
}
