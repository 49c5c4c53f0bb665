package io.eddy.sim.disk;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import io.eddy.util.internal.Checks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.OpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;

/** An open file, or a directory that is open so that it can be forced. */
final class DiskChannel extends FileChannel {
  private static final int TRANSFER_STEP = 64 << 10;

  private final Disk disk;
  private final Inode inode;
  private final Contents contents;
  private final int process;
  private final boolean reads;
  private final boolean writes;
  private final boolean appends;
  private final boolean forcesWrites;
  private long position;

  DiskChannel(Disk disk, Inode inode, Set<? extends OpenOption> options) {
    this.disk = disk;
    this.inode = inode;
    contents = inode.contents;
    process = disk.process;
    appends = options.contains(APPEND);
    writes = appends || options.contains(WRITE);
    reads = options.contains(READ) || !writes;
    forcesWrites = options.contains(SYNC) || options.contains(DSYNC);
  }

  private boolean isUsable() {
    return isOpen() && process == disk.process;
  }

  private void checkOpen() throws IOException {
    disk.machine.checkAccess();
    if (!isUsable()) throw new ClosedChannelException();
  }

  private void checkReadable() throws IOException {
    checkOpen();
    if (!reads) throw new NonReadableChannelException();
    if (inode.isDirectory) throw new IOException("Is a directory");
  }

  private void checkWritable() throws IOException {
    checkOpen();
    if (!writes) throw new NonWritableChannelException();
  }

  @Override
  public int read(ByteBuffer into, long from) throws IOException {
    checkReadable();
    return contents.read(Checks.notNegative(from, "position"), into);
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    int count = read(into, position);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public long read(ByteBuffer[] targets, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, targets.length);
    long total = 0;
    for (int i = offset; i < offset + length; i++) {
      int count = read(targets[i]);
      if (count < 0) return total == 0 ? -1 : total;
      total += count;
    }
    return total;
  }

  /** As on Linux, it writes what fits, and fails only if nothing does. */
  @Override
  public int write(ByteBuffer source, long at) throws IOException {
    checkWritable();
    Checks.notNegative(at, "position");
    if (!source.hasRemaining()) return 0;
    int size = contents.size();
    long start = appends ? size : at;
    long room = size + Math.min(disk.space.getUsableSpace(), Contents.MAX_SIZE - size) - start;
    if (room <= 0) throw new IOException("No space left on device (simulated)");
    byte[] bytes = new byte[(int) Math.min(room, source.remaining())];
    source.get(bytes);
    contents.write((int) start, bytes);
    changedFrom(size);
    if (forcesWrites) force(false);
    return bytes.length;
  }

  @Override
  public int write(ByteBuffer source) throws IOException {
    int count = write(source, position);
    position += count;
    return count;
  }

  @Override
  public long write(ByteBuffer[] sources, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, sources.length);
    ByteBuffer[] parts = Arrays.copyOfRange(sources, offset, offset + length);
    long total = Arrays.stream(parts).mapToLong(ByteBuffer::remaining).sum();
    ByteBuffer joined = ByteBuffer.allocate(Math.toIntExact(total));
    for (ByteBuffer part : parts) joined.put(part.duplicate());
    int count = write(joined.flip());
    int left = count;
    for (ByteBuffer part : parts) {
      int step = Math.min(left, part.remaining());
      part.position(part.position() + step);
      left -= step;
    }
    return count;
  }

  @Override
  public FileChannel truncate(long newSize) throws IOException {
    checkWritable();
    int size = contents.size();
    if (Checks.notNegative(newSize, "size") < size) {
      contents.truncate((int) newSize);
      changedFrom(size);
    }
    position = Math.min(position, newSize);
    return this;
  }

  private void changedFrom(int sizeBefore) {
    if (!inode.isDeleted) disk.space.used += contents.size() - sizeBefore;
    inode.modified = disk.machine.now();
    disk.machine.wrote();
  }

  /** A file's force covers its creation, and a directory's also the changes of its own names. */
  @Override
  public void force(boolean metadata) throws IOException {
    checkOpen();
    long ofContents = contents.changes();
    long ofTree = inode.lastChange;
    disk.machine.force(() -> {
      contents.force(ofContents);
      disk.tree.force(ofTree);
    });
  }

  @Override
  public long position() throws IOException {
    checkOpen();
    return appends ? contents.size() : position;
  }

  @Override
  public FileChannel position(long newPosition) throws IOException {
    checkOpen();
    position = Checks.notNegative(newPosition, "position");
    return this;
  }

  @Override
  public long size() throws IOException {
    checkOpen();
    return contents.size();
  }

  private static ByteBuffer stepOf(long left) {
    return ByteBuffer.allocate((int) Math.min(left, TRANSFER_STEP));
  }

  @Override
  public long transferTo(long from, long count, WritableByteChannel target) throws IOException {
    long done = 0;
    while (done < Checks.notNegative(count, "count")) {
      ByteBuffer step = stepOf(count - done);
      if (read(step, from + done) <= 0) break;
      done += target.write(step.flip());
      if (step.hasRemaining()) break;
    }
    return done;
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long at, long count) throws IOException {
    checkWritable();
    long done = 0;
    while (done < Checks.notNegative(count, "count")) {
      ByteBuffer step = stepOf(count - done);
      if (source.read(step) <= 0) break;
      for (step.flip(); step.hasRemaining(); ) done += write(step, at + done);
    }
    return done;
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long from, long size) {
    throw Disk.lacks("memory mapping");
  }

  /** Nobody is waited for, since a host has one process. */
  @Override
  public FileLock lock(long from, long size, boolean shared) throws IOException {
    if (shared) checkReadable();
    else checkWritable();
    long length = size == 0 ? Long.MAX_VALUE - from : size;
    inode.locks.removeIf(lock -> !lock.isValid());
    if (inode.locks.stream().anyMatch(lock -> lock.overlaps(from, length)))
      throw new OverlappingFileLockException();
    inode.locks.add(
        new FileLock(this, from, length, shared) {
          @Override
          public boolean isValid() {
            return isUsable() && !released;
          }

          @Override
          public void release() {
            released = true;
          }

          private boolean released;
        });
    return inode.locks.getLast();
  }

  @Override
  public FileLock tryLock(long from, long size, boolean shared) throws IOException {
    return lock(from, size, shared);
  }

  @Override
  protected void implCloseChannel() {}
}
