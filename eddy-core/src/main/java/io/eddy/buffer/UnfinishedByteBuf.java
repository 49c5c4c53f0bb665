package io.eddy.buffer;

import io.eddy.util.ByteProcessor;

/**
 * A duplicate of input that is still arriving, for {@code ReplayingDecoder}. It claims to have any
 * number of bytes, and throws a given error on reaching for one that has not come.
 */
final class UnfinishedByteBuf extends ByteBuf {
  private final Error shortage;
  private final boolean ended;

  /** Negative if there is none, or if the marked bytes have been dropped. */
  int mark;

  private UnfinishedByteBuf(ByteBuf source, Error shortage, boolean ended) {
    super(source, source.offset, source.length, source.readOnly, Counting.SHARED);
    this.shortage = shortage;
    this.ended = ended;
  }

  static ByteBuf over(ByteBuf source, Error shortage, boolean ended, int mark) {
    var view = new UnfinishedByteBuf(source, shortage, ended);
    view.mark = mark;
    return view.setIndex(source.readerIndex(), source.writerIndex());
  }

  @Override
  public ByteBuf markReaderIndex() {
    mark = readerIndex();
    return this;
  }

  @Override
  public ByteBuf resetReaderIndex() {
    if (mark < 0)
      throw new IllegalStateException(
          "There is no mark, or it has been dropped, as it is once a checkpoint is more than 64 KiB past it");
    return readerIndex(mark);
  }

  // A search for at most so many bytes may succeed before they have all come.

  @Override
  public int bytesBefore(int length, byte value) {
    return bytesBefore(readerIndex(), length, value);
  }

  @Override
  public int bytesBefore(int index, int length, byte value) {
    return searched(super.bytesBefore(index, arrived(index, length), value), index, length);
  }

  @Override
  public int forEachByte(int index, int length, ByteProcessor processor) {
    return searched(super.forEachByte(index, arrived(index, length), processor), index, length);
  }

  @Override
  public int indexOf(int from, int to, byte value) {
    if (from < 0 || from >= to) return super.indexOf(from, to, value);
    int before = bytesBefore(from, to - from, value);
    return before < 0 ? before : from + before;
  }

  private int arrived(int index, int length) {
    return Math.min(length, Math.max(0, writerIndex() - index));
  }

  private int searched(int result, int index, int length) {
    return arrived(index, length) < length ? found(result) : result;
  }

  @Override
  int toGet(int index, int size) {
    if (index >= 0 && size > writerIndex() - index) throw lacking(size);
    return super.toGet(index, size);
  }

  @Override
  void checkReadable(int size) {
    if (size > super.readableBytes()) throw shortage;
    super.checkReadable(size);
  }

  @Override
  public int readableBytes() {
    return ended ? super.readableBytes() : Integer.MAX_VALUE - readerIndex();
  }

  @Override
  public boolean isReadable() {
    return readableBytes() > 0;
  }

  @Override
  public ByteBuf readerIndex(int index) {
    if (index > writerIndex()) throw shortage;
    return super.readerIndex(index);
  }

  @Override
  public int bytesBefore(byte value) {
    return found(bytesBefore(super.readableBytes(), value));
  }

  @Override
  public int forEachByte(ByteProcessor processor) {
    return found(forEachByte(readerIndex(), super.readableBytes(), processor));
  }

  private Error lacking(int size) {
    if (size == Integer.MAX_VALUE - readerIndex())
      throw new UnsupportedOperationException(
          "A ReplayingDecoder's input has no end to read up to. Give a length, such as actualReadableBytes().");
    return shortage;
  }

  private int found(int index) {
    if (index < 0) throw shortage;
    return index;
  }

  @Override
  public ByteBuf discardReadBytes() {
    throw new UnsupportedOperationException(
        "A ReplayingDecoder may need the bytes that it has read again");
  }
}
