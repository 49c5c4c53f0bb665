package io.eddy.sim.disk;

import java.nio.file.FileStore;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileStoreAttributeView;
import org.jspecify.annotations.Nullable;

/** How full a disk is. Only the lengths of files count. */
final class Space extends FileStore {
  long capacity = 256 << 20;
  long used;

  /** How many faults are keeping the disk full. */
  int fills;

  @Override
  public long getTotalSpace() {
    return capacity;
  }

  @Override
  public long getUsableSpace() {
    return fills > 0 ? 0 : Math.max(0, capacity - used);
  }

  @Override
  public long getUnallocatedSpace() {
    return getUsableSpace();
  }

  @Override
  public long getBlockSize() {
    return Contents.SECTOR;
  }

  @Override
  public String name() {
    return "simulated";
  }

  @Override
  public String type() {
    return "simulated";
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public boolean supportsFileAttributeView(Class<? extends FileAttributeView> type) {
    return type == BasicFileAttributeView.class;
  }

  @Override
  public boolean supportsFileAttributeView(String name) {
    return name.equals("basic");
  }

  @Override
  public <V extends FileStoreAttributeView> @Nullable V getFileStoreAttributeView(Class<V> type) {
    return null;
  }

  @Override
  public Object getAttribute(String attribute) {
    throw Disk.lacks("attribute " + attribute);
  }
}
