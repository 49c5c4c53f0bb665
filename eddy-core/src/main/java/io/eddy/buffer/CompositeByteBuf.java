package io.eddy.buffer;

import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows the readable bytes of several buffers as one buffer, without copying them.
 *
 * {@snippet :
 * CompositeByteBuf message = ctx.alloc().compositeBuffer();
 * message.addComponents(true, Unpooled.copyInt(buffer.readableBytes()), buffer);
 * ctx.writeAndFlush(message); // releases both components
 * }
 *
 * <p>It takes over the caller's reference to each buffer that is added, even if adding fails, and
 * releases them all when it is released itself. Past {@link #maxNumComponents} it copies the last
 * ones into one. One thread at a time may use it.
 *
 * <p>Added bytes become readable only if {@code increaseWriterIndex} is true, which is nearly
 * always what is wanted.
 */
public final class CompositeByteBuf extends ByteBuf implements Iterable<ByteBuf> {
  private final Components components;

  public CompositeByteBuf(ByteBufAllocator allocator, boolean direct, int maxNumComponents) {
    super(allocator, new Components(allocator, direct, maxNumComponents), 0);
    components = (Components) storage;
  }

  public CompositeByteBuf(
      ByteBufAllocator allocator, boolean direct, int maxNumComponents, ByteBuf... buffers) {
    this(allocator, direct, maxNumComponents);
    addComponents(true, buffers);
  }

  /**
   * Takes over and appends, but leaves the writer index alone, so the bytes are not yet readable.
   */
  public CompositeByteBuf addComponent(ByteBuf buffer) {
    return addComponent(false, buffer);
  }

  /**
   * Takes the buffer over, and inserts it as component number {@code position}. The writer index
   * stays.
   */
  public CompositeByteBuf addComponent(int position, ByteBuf buffer) {
    return addComponent(false, position, buffer);
  }

  /** Takes the buffer over and appends its readable bytes. Pass true to make them readable here. */
  public CompositeByteBuf addComponent(boolean increaseWriterIndex, ByteBuf buffer) {
    return addComponent(increaseWriterIndex, numComponents(), buffer);
  }

  /** Takes the buffer over, and inserts it as component number {@code position}. */
  public CompositeByteBuf addComponent(boolean increaseWriterIndex, int position, ByteBuf buffer) {
    int added = buffer.readableBytes();
    try {
      checkLive();
      components.insert(position, buffer);
    } catch (RuntimeException failure) {
      if (buffer.refCnt() > 0) buffer.release();
      throw failure;
    }
    components.enforceMaxParts();
    return increaseWriterIndex ? writerIndex(writerIndex() + added) : this;
  }

  /**
   * Takes over and appends, but leaves the writer index alone, so the bytes are not yet readable.
   */
  public CompositeByteBuf addComponents(ByteBuf... buffers) {
    return addComponents(false, buffers);
  }

  /**
   * Takes over and appends, but leaves the writer index alone, so the bytes are not yet readable.
   */
  public CompositeByteBuf addComponents(Iterable<ByteBuf> buffers) {
    return addComponents(false, buffers);
  }

  /** Takes over and appends each buffer. A null ends the list, and those after it are released. */
  public CompositeByteBuf addComponents(boolean increaseWriterIndex, ByteBuf... buffers) {
    return addComponents(increaseWriterIndex, Arrays.asList(buffers));
  }

  /** Takes over and appends each buffer. A null ends the list, and those after it are released. */
  public CompositeByteBuf addComponents(boolean increaseWriterIndex, Iterable<ByteBuf> buffers) {
    if (buffers instanceof ByteBuf composite) return addComponent(increaseWriterIndex, composite);
    Iterator<ByteBuf> rest = buffers.iterator();
    try {
      for (ByteBuf buffer; rest.hasNext() && (buffer = rest.next()) != null; )
        addComponent(increaseWriterIndex, buffer);
    } finally {
      rest.forEachRemaining(ReferenceCountUtil::safeRelease);
    }
    return this;
  }

  /** Adds a composite's readable components one by one, so that composites do not nest. */
  public CompositeByteBuf addFlattenedComponents(boolean increaseWriterIndex, ByteBuf buffer) {
    if (!(buffer instanceof CompositeByteBuf other))
      return addComponent(increaseWriterIndex, buffer);
    List<ByteBuf> pieces = other.decompose(other.readerIndex(), other.readableBytes());
    pieces.forEach(ByteBuf::retain);
    other.release();
    return addComponents(increaseWriterIndex, pieces);
  }

  /** Removes a component, and releases it. */
  public CompositeByteBuf removeComponent(int position) {
    return removeComponents(position, 1);
  }

  /** Removes components, and releases them. */
  public CompositeByteBuf removeComponents(int position, int count) {
    checkLive();
    components.remove(position, count);
    clampIndexes();
    return this;
  }

  public int numComponents() {
    return components.count();
  }

  public int maxNumComponents() {
    return components.maxParts;
  }

  /** A slice of the bytes that one component contributes. It is not retained. */
  public ByteBuf component(int position) {
    checkLive();
    Components.Part part = components.part(position);
    return part.buffer.slice(part.start, part.length);
  }

  /** The same as {@link #component}. */
  public ByteBuf internalComponent(int position) {
    return component(position);
  }

  /** The {@link #component} that holds the byte at this index. */
  public ByteBuf componentAtOffset(int index) {
    return component(toComponentIndex(index));
  }

  /** The number of the component that holds the byte at this index. */
  public int toComponentIndex(int index) {
    return components.positionOf(index);
  }

  /** The index of a component's first byte. */
  public int toByteIndex(int position) {
    return components.part(position).offset();
  }

  /** Returns a range as slices of its components. They are not retained. */
  public List<ByteBuf> decompose(int index, int length) {
    List<ByteBuf> slices = new ArrayList<>();
    components.forRange(
        toGet(index, length), length, (part, at, size, _) -> slices.add(part.slice(at, size)));
    return slices;
  }

  @Override
  public Iterator<ByteBuf> iterator() {
    return IntStream.range(0, numComponents()).mapToObj(this::component).iterator();
  }

  /** Copies all the components into one, and releases them. */
  public CompositeByteBuf consolidate() {
    return consolidate(0, numComponents());
  }

  /** Copies several components into one. */
  public CompositeByteBuf consolidate(int position, int count) {
    checkLive();
    components.merge(position, count);
    return this;
  }

  /** Releases the components that have been read to their end. */
  public CompositeByteBuf discardReadComponents() {
    checkLive();
    int before = capacity();
    components.remove(0, components.partsBefore(readerIndex()));
    shiftIndexesDown(before - capacity());
    return this;
  }

  @Override
  public CompositeByteBuf discardReadBytes() {
    discardReadComponents();
    if (readerIndex() > 0) components.trimFirst(readerIndex());
    shiftIndexesDown(readerIndex());
    return this;
  }

  @Override
  public CompositeByteBuf discardSomeReadBytes() {
    return discardReadComponents();
  }

  // The rest only narrow the return type, for chained calls.

  @Override
  public CompositeByteBuf capacity(int newCapacity) {
    super.capacity(newCapacity);
    return this;
  }

  @Override
  public CompositeByteBuf readerIndex(int index) {
    super.readerIndex(index);
    return this;
  }

  @Override
  public CompositeByteBuf writerIndex(int index) {
    super.writerIndex(index);
    return this;
  }

  @Override
  public CompositeByteBuf setIndex(int readerIndex, int writerIndex) {
    super.setIndex(readerIndex, writerIndex);
    return this;
  }

  @Override
  public CompositeByteBuf clear() {
    super.clear();
    return this;
  }

  @Override
  public CompositeByteBuf skipBytes(int length) {
    super.skipBytes(length);
    return this;
  }

  @Override
  public CompositeByteBuf writeByte(int value) {
    super.writeByte(value);
    return this;
  }

  @Override
  public CompositeByteBuf writeInt(int value) {
    super.writeInt(value);
    return this;
  }

  @Override
  public CompositeByteBuf writeBytes(byte[] source) {
    super.writeBytes(source);
    return this;
  }

  @Override
  public CompositeByteBuf writeBytes(ByteBuf source) {
    super.writeBytes(source);
    return this;
  }

  @Override
  public CompositeByteBuf readBytes(byte[] target) {
    super.readBytes(target);
    return this;
  }

  @Override
  public CompositeByteBuf retain() {
    super.retain();
    return this;
  }

  @Override
  public CompositeByteBuf retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public CompositeByteBuf touch() {
    super.touch();
    return this;
  }

  @Override
  public CompositeByteBuf touch(@Nullable Object hint) {
    super.touch(hint);
    return this;
  }
}
