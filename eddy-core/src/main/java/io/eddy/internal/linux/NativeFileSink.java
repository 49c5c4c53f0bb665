package io.eddy.internal.linux;

import io.eddy.util.internal.FileSink;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A native socket as the target of a {@link FileRegion}, for the length of one transfer. */
record NativeFileSink(int socket, IoVectors vectors) implements FileSink {
  private static final int AT_FDCWD = -100;

  /** Non-blocking, so that opening a named pipe cannot hang the loop. */
  private static final int READ_ONLY = NativeSocket.NONBLOCK_CLOEXEC;

  private record Descriptor(int fd) implements Closeable {
    @Override
    public void close() {
      Syscall.CLOSE.call(fd);
    }
  }

  @Override
  public Closeable open(Path file) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      byte[] name = SocketAddresses.encode(file);
      long terminated =
          arena.allocate(name.length + 1L).copyFrom(MemorySegment.ofArray(name)).address();
      int fd = Syscall.OPENAT.call(AT_FDCWD, terminated, READ_ONLY);
      if (fd < 0) throw new FileNotFoundException(file + " (" + Errno.text(-fd) + ')');
      return new Descriptor(fd);
    }
  }

  @Override
  public long send(Closeable file, long position, long count) throws IOException {
    long offset = Scratch.address();
    Memory.putLong(offset, position);
    int sent = (int) Syscall.SENDFILE.call(socket, ((Descriptor) file).fd, offset, count, 0, 0);
    return sent == 0 && count > 0 ? -1 : NativeSocket.transferred(sent);
  }

  @Override
  public long sendMapped(FileChannel file, long position, long count) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mapping;
      try {
        mapping = file.map(FileChannel.MapMode.READ_ONLY, position, count, arena);
      } catch (UnsupportedOperationException | IOException unmappable) {
        return file.transferTo(position, count, this); // as in a zip file, or on some FUSE mounts
      }
      int sent = send(mapping.address(), count);
      return sent == -Errno.EFAULT ? -1 : NativeSocket.transferred(sent);
    }
  }

  /** For regions of the user's own making. */
  @Override
  public int write(ByteBuffer source) throws IOException {
    try {
      int length = vectors.collect(source);
      int sent = length == 0 ? 0 : NativeSocket.transferred(send(vectors.firstAddress(), length));
      source.position(source.position() + sent);
      return sent;
    } finally {
      vectors.recycle();
    }
  }

  private int send(long address, long length) {
    return (int) Syscall.SENDTO.call(socket, address, length, NativeSocket.NOSIGNAL_DONTWAIT, 0, 0);
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
