package io.eddy.buffer;

import io.eddy.util.ByteProcessor;

/**
 * A duplicate of input that is still arriving, for {@code ReplayingDecoder}. It claims to have any
 * number of bytes, and throws a given error on reaching for one that has not come.
 */
final class UnfinishedByteBuf extends ByteBuf {
  private final Error shortage;
  private final boolean ended;

  private UnfinishedByteBuf(ByteBuf source, Error shortage, boolean ended) {
    super(source, source.offset, source.length, source.readOnly, Counting.SHARED);
    this.shortage = shortage;
    this.ended = ended;
  }

  static ByteBuf over(ByteBuf source, Error shortage, boolean ended) {
    return new UnfinishedByteBuf(source, shortage, ended)
        .setIndex(source.readerIndex(), source.writerIndex())
        .markReaderIndex();
  }

  @Override
  int toGet(int index, int size) {
    if (index >= 0 && size > writerIndex() - index) throw lacking(size);
    return super.toGet(index, size);
  }

  @Override
  void checkReadable(int size) {
    if (size > super.readableBytes()) throw lacking(size);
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
