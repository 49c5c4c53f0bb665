package io.eddy.buffer;

import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.memory.Storage;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Reader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Storage made of ranges of other buffers, each of which it owns one count of. */
final class Components extends Storage {
  /** {@code length} bytes of the buffer from {@code start}, which appear at {@link #offset}. */
  final class Part {
    final ByteBuf buffer;
    final boolean isDirect;
    int start;
    int length;

    /** Counted like {@link #origin}. */
    private int place;

    Part(ByteBuf buffer) {
      this.buffer = buffer;
      isDirect = buffer.isDirect();
      start = buffer.readerIndex();
      length = buffer.readableBytes();
    }

    int offset() {
      return place - origin;
    }

    int end() {
      return offset() + length;
    }

    /** The buffer's own index for an index of the whole. */
    int at(int index) {
      return start + index - offset();
    }
  }

  /** Receives the overlap of a range with one part; {@code done} bytes of the range came before. */
  @FunctionalInterface
  interface RangeVisitor {
    void visit(ByteBuf buffer, int index, int length, int done);
  }

  final int maxParts;
  private final ByteBufAllocator allocator;
  private final boolean direct;

  /** The first {@link #vacant} are null, so that dropping parts from the front moves no others. */
  private final List<@Nullable Part> slots = new ArrayList<>();

  private int vacant;

  /** The bytes dropped from the front. It may overflow, since only differences are used. */
  private int origin;

  private int heapParts;

  /** Only a hint, so views on several threads may race on it. */
  private int lastFound;

  Components(ByteBufAllocator allocator, boolean direct, int maxParts) {
    super(0, Integer.MAX_VALUE);
    this.allocator = allocator;
    this.direct = direct;
    this.maxParts = Checks.positive(maxParts, "maxNumComponents");
  }

  int count() {
    return slots.size() - vacant;
  }

  Part part(int position) {
    return Objects.requireNonNull(slots.get(vacant + Objects.checkIndex(position, count())));
  }

  void insert(int position, ByteBuf buffer) {
    buffer.checkLive();
    if (buffer.readableBytes() > Integer.MAX_VALUE - capacity) {
      throw new IllegalArgumentException("A composite buffer cannot exceed 2 GiB");
    }
    var part = new Part(buffer);
    slots.add(vacant + Objects.checkIndex(position, count() + 1), part);
    if (!part.isDirect) heapParts++;
    layOutFrom(position);
  }

  /** Takes parts out, and releases them. */
  void remove(int position, int count) {
    Objects.checkFromIndexSize(position, count, count());
    if (count == 0) return;
    var removed = new Part[count];
    Arrays.setAll(removed, i -> part(position + i));
    if (position == 0) {
      dropBytes(removed[count - 1].end());
      vacate(count);
    } else {
      slots.subList(vacant + position, vacant + position + count).clear();
      layOutFrom(position);
    }
    for (Part part : removed) if (!part.isDirect) heapParts--;
    for (Part part : removed) part.buffer.release();
  }

  private void dropBytes(int count) {
    origin += count;
    capacity -= count;
  }

  private void vacate(int count) {
    for (int i = 0; i < count; i++) slots.set(vacant++, null);
    if (vacant < count()) return;
    slots.subList(0, vacant).clear();
    vacant = 0;
  }

  /** Copies several parts into one. */
  void merge(int position, int count) {
    Objects.checkFromIndexSize(position, count, count());
    if (count < 2) return;
    int from = part(position).offset();
    int length = part(position + count - 1).end() - from;
    ByteBuf merged = allocate(length);
    forRange(from, length, (buffer, at, size, _) -> merged.writeBytes(buffer, at, size));
    remove(position, count);
    insert(position, merged);
  }

  /** Merges the last parts and spares larger, earlier ones, so that appending stays cheap. */
  void enforceMaxParts() {
    if (count() <= maxParts) return;
    int from = maxParts - 1;
    while (from > 0 && part(from - 1).length / 2 <= capacity - part(from).offset()) from--;
    merge(from, count() - from);
  }

  /** How many parts end at or before this index. */
  int partsBefore(int index) {
    return index == capacity ? count() : positionOf(index);
  }

  void trimFirst(int count) {
    Part first = part(0);
    first.start += count;
    first.length -= count;
    first.place += count;
    dropBytes(count);
  }

  private void layOutFrom(int position) {
    int offset = position == 0 ? 0 : part(position - 1).end();
    for (int i = position; i < count(); i++) {
      part(i).place = origin + offset;
      offset += part(i).length;
    }
    capacity = offset;
  }

  int positionOf(int index) {
    Objects.checkIndex(index, capacity);
    int low = 0;
    int high = count() - 1;
    for (int middle = Math.min(lastFound, high); ; middle = (low + high) >>> 1) {
      Part part = part(middle);
      if (index < part.offset()) {
        high = middle - 1;
      } else if (index >= part.end()) {
        low = middle + 1;
      } else {
        lastFound = middle;
        return middle;
      }
    }
  }

  void forRange(int index, int length, RangeVisitor visitor) {
    if (length == 0) return;
    Objects.checkFromIndexSize(index, length, capacity);
    for (int position = positionOf(index), done = 0; done < length; position++) {
      Part part = part(position);
      int size = Math.min(length - done, part.end() - (index + done));
      if (size > 0) visitor.visit(part.buffer, part.at(index + done), size, done);
      done += size;
    }
  }

  private ByteBuf allocate(int size) {
    return direct ? allocator.directBuffer(size) : allocator.heapBuffer(size);
  }

  @Override
  public void resize(int newCapacity) {
    if (newCapacity > capacity) {
      int added = newCapacity - capacity;
      insert(count(), allocate(added).writerIndex(added));
      enforceMaxParts();
    } else if (newCapacity < capacity) {
      int kept = newCapacity == 0 ? 0 : positionOf(newCapacity - 1) + 1;
      remove(kept, count() - kept);
      if (kept > 0) part(kept - 1).length -= capacity - newCapacity;
      capacity = newCapacity;
    }
  }

  @Override
  public void free() {
    for (int i = 0; i < count(); i++) part(i).buffer.release();
  }

  @Override
  public void touch(@Nullable Object hint) {
    touch(0, capacity, hint);
  }

  /** Each frame that is cut from a composite is touched, so that must not visit every part. */
  @Override
  public void touch(int index, int length, @Nullable Object hint) {
    if (index >= capacity || !(BlockPool.isTracing() || hint instanceof Reader)) return;
    forRange(
        index,
        Math.min(length, capacity - index),
        (part, at, size, _) -> part.storage.touch(part.offset + at, size, hint));
  }

  @Override
  public boolean isDirect() {
    return count() > 0 && heapParts == 0;
  }

  @Override
  public boolean hasArray() {
    return count() == 0 || (count() == 1 && part(0).buffer.hasArray());
  }

  @Override
  public byte[] array() {
    return count() == 0 ? new byte[0] : onlyPart().buffer.array();
  }

  @Override
  public int arrayOffset() {
    return count() == 0 ? 0 : onlyPart().buffer.arrayOffset() + onlyPart().start;
  }

  private Part onlyPart() {
    if (count() > 1) throw noArray();
    return part(0);
  }

  @Override
  public byte getByte(int index) {
    Part part = part(positionOf(index));
    return part.buffer.getByte(part.at(index));
  }

  @Override
  public short getShort(int index) {
    return (short) (getByte(index) << 8 | (getByte(index + 1) & 0xff));
  }

  @Override
  public int getInt(int index) {
    Part part = part(positionOf(index));
    if (index + Integer.BYTES <= part.end()) return part.buffer.getInt(part.at(index));
    return getShort(index) << 16 | (getShort(index + 2) & 0xffff);
  }

  @Override
  public long getLong(int index) {
    return (long) getInt(index) << 32 | (getInt(index + 4) & 0xffff_ffffL);
  }

  @Override
  public void setByte(int index, byte value) {
    Part part = part(positionOf(index));
    part.buffer.setByte(part.at(index), value);
  }

  @Override
  public void setShort(int index, short value) {
    setByte(index, (byte) (value >> 8));
    setByte(index + 1, (byte) value);
  }

  @Override
  public void setInt(int index, int value) {
    setShort(index, (short) (value >> 16));
    setShort(index + 2, (short) value);
  }

  @Override
  public void setLong(int index, long value) {
    setInt(index, (int) (value >> 32));
    setInt(index + 4, (int) value);
  }

  @Override
  public void get(int index, byte[] target, int targetIndex, int length) {
    get(index, ByteBuffer.wrap(target), targetIndex, length);
  }

  @Override
  public void get(int index, ByteBuffer target, int targetIndex, int length) {
    Objects.checkFromIndexSize(targetIndex, length, target.limit()); // before any part is copied
    forRange(
        index,
        length,
        (part, at, size, done) ->
            part.storage.get(part.toGet(at, size), target, targetIndex + done, size));
  }

  @Override
  public void get(int index, Storage target, int targetIndex, int length) {
    if (target == this) { // The ranges may overlap.
      byte[] copy = new byte[length];
      get(index, copy, 0, length);
      set(targetIndex, copy, 0, length);
      return;
    }
    forRange(
        index,
        length,
        (part, at, size, done) ->
            part.storage.get(part.toGet(at, size), target, targetIndex + done, size));
  }

  @Override
  public void set(int index, byte[] source, int sourceIndex, int length) {
    set(index, ByteBuffer.wrap(source), sourceIndex, length);
  }

  @Override
  public void set(int index, ByteBuffer source, int sourceIndex, int length) {
    Objects.checkFromIndexSize(sourceIndex, length, source.limit()); // before any part is changed
    forRange(
        index,
        length,
        (part, at, size, done) ->
            part.storage.set(part.toSet(at, size), source, sourceIndex + done, size));
  }

  @Override
  public void visit(int index, int length, PieceVisitor visitor) {
    forRange(
        index,
        length,
        (part, at, size, _) -> part.storage.visit(part.toGet(at, size), size, visitor));
  }

  @Override
  public ByteBuffer[] export(int index, int length) {
    List<ByteBuffer> views = new ArrayList<>();
    forRange(
        index, length, (part, at, size, _) -> Collections.addAll(views, part.nioBuffers(at, size)));
    if (views.isEmpty()) views.add(ByteBuffer.allocate(0));
    return views.toArray(new ByteBuffer[0]);
  }
}
