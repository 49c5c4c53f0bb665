package io.eddy.handler.codec.http.multipart;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A part's bytes: in memory up to a threshold, and then in a file, which is not kept open. */
final class Storage {
  /** Makes the file when it is first needed. */
  interface Overflow {
    TemporaryFiles.Lease create() throws IOException;
  }

  static final long NEVER_IN_MEMORY = -1;
  static final long ALWAYS_IN_MEMORY = Long.MAX_VALUE;

  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** A form keeps this many times the threshold in memory, and after that only small parts. */
  private static final int THRESHOLDS_PER_FORM = 128;

  /** A part this small takes less memory than the record of its file would. */
  private static final int SMALL_PART = 256;

  long threshold;
  private final Overflow overflow;
  private ByteBuf memory = Unpooled.EMPTY_BUFFER;

  /** False for a caller's buffer, which must not be written to. */
  private boolean growable;

  private @Nullable File file;

  /** Null unless the file is a temporary one. */
  private TemporaryFiles.@Nullable Lease lease;

  private long cursor;

  Storage(long threshold, Overflow overflow) {
    this.threshold = threshold;
    this.overflow = overflow;
  }

  boolean isInMemory() {
    return file == null && threshold >= 0;
  }

  /** Lowers the threshold if the earlier parts of the same form hold too many bytes in memory. */
  void follow(long earlierBytes) {
    if (earlierBytes / THRESHOLDS_PER_FORM >= threshold)
      threshold = Math.min(threshold, SMALL_PART);
  }

  /** Takes a reference of its own, if it keeps the buffer. */
  void set(ByteBuf bytes) throws IOException {
    clear();
    if (bytes.readableBytes() <= threshold) memory = bytes.retain();
    else append(bytes);
  }

  void set(File source) throws IOException {
    if (source.equals(file)) return;
    clear();
    if (Files.size(source.toPath()) > threshold) file = source;
    else memory = Unpooled.wrappedBuffer(Files.readAllBytes(source.toPath()));
  }

  void append(ByteBuf bytes) throws IOException {
    long total = (long) memory.readableBytes() + bytes.readableBytes();
    if (file != null || total > threshold) {
      try (OutputStream out =
          Files.newOutputStream(ownFile().toPath(), StandardOpenOption.APPEND)) {
        bytes.getBytes(bytes.readerIndex(), out, bytes.readableBytes());
      }
      return;
    }
    if (total > LARGEST_ARRAY) throw new IOException("The part is too large to keep in memory");
    if (!growable || memory.writableBytes() < bytes.readableBytes()) {
      int room = Math.clamp(2L * memory.readableBytes(), (int) total, LARGEST_ARRAY);
      ByteBuf larger = Unpooled.wrappedBuffer(new byte[room]).clear();
      larger.writeBytes(memory, memory.readerIndex(), memory.readableBytes());
      memory.release();
      memory = larger;
      growable = true;
    }
    memory.writeBytes(bytes, bytes.readerIndex(), bytes.readableBytes());
  }

  /** Moves the content to a temporary file, unless it is in one. */
  private File ownFile() throws IOException {
    if (lease != null) return lease.file();
    TemporaryFiles.Lease fresh = overflow.create();
    try {
      writeTo(fresh.file());
    } catch (IOException failure) {
      fresh.removal().clean();
      throw failure;
    }
    clear();
    lease = fresh;
    file = fresh.file();
    return file;
  }

  private void writeTo(File destination) throws IOException {
    try (OutputStream out = Files.newOutputStream(destination.toPath())) {
      if (file != null) Files.copy(file.toPath(), out);
      else memory.getBytes(memory.readerIndex(), out, memory.readableBytes());
    }
  }

  File file() throws IOException {
    if (isInMemory()) throw new IOException("The content is in memory, and has no file");
    return file != null ? file : ownFile();
  }

  byte[] bytes() throws IOException {
    try {
      return file == null ? ByteBufUtil.getBytes(memory) : Files.readAllBytes(file.toPath());
    } finally {
      Reference.reachabilityFence(this); // Or the cleaner could remove the file before it is open.
    }
  }

  ByteBuf buffer() throws IOException {
    return file == null ? memory : Unpooled.wrappedBuffer(bytes());
  }

  ByteBuf next(int most) throws IOException {
    if (most == 0) return Unpooled.EMPTY_BUFFER;
    long size = file == null ? memory.readableBytes() : Files.size(file.toPath());
    int length = Math.clamp(size - cursor, 0, most);
    long from = cursor;
    cursor = length == 0 ? 0 : from + length;
    if (length == 0) return Unpooled.EMPTY_BUFFER;
    if (file == null) return memory.retainedSlice(memory.readerIndex() + (int) from, length);
    try (var in = new RandomAccessFile(file, "r")) {
      byte[] chunk = new byte[length];
      in.seek(from);
      in.readFully(chunk);
      return Unpooled.wrappedBuffer(chunk);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  void moveTo(File destination) throws IOException {
    if (isInMemory()) {
      writeTo(destination);
      return;
    }
    Path source = file().toPath();
    if (destination.isDirectory()) throw new IOException(destination + " is a directory");
    if (destination.exists() && Files.isSameFile(source, destination.toPath())) return;
    Files.move(source, destination.toPath(), StandardCopyOption.REPLACE_EXISTING);
    clear();
    file = destination;
  }

  void clear() {
    // A duplicate of this part shares the count, and may have been released first.
    if (memory.refCnt() > 0) memory.release();
    if (lease != null) lease.removal().clean();
    memory = Unpooled.EMPTY_BUFFER;
    growable = false;
    lease = null;
    file = null;
    cursor = 0;
  }
}
