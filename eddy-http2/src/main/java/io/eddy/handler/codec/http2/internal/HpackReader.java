package io.eddy.handler.codec.http2.internal;

import io.eddy.util.AsciiString;

/** Decodes one connection's header blocks, in order. One thread at a time may use it. */
public final class HpackReader {
  /** It must not throw, or the rest of the block would never reach the table. */
  public interface Receiver {
    void field(AsciiString name, AsciiString value);
  }

  private static final byte[] NO_BLOCK = {};

  private final FieldTable table = new FieldTable();
  private long tableLimit = FieldTable.DEFAULT_CAPACITY;
  private byte[] block = NO_BLOCK;
  private int at;

  public long tableLimit() {
    return tableLimit;
  }

  /** The peer has acknowledged this as the most that its table may hold. */
  public void tableLimit(long limit) {
    tableLimit = limit;
  }

  public void read(byte[] wholeBlock, Receiver receiver) throws HpackException {
    block = wholeBlock;
    at = 0;
    while (at < block.length && (block[at] & 0xe0) == 0x20) resize(integer(5));
    if (table.capacity() > tableLimit)
      throw new HpackException("The table was not shrunk to SETTINGS_HEADER_TABLE_SIZE");
    while (at < block.length) {
      Field field = field();
      receiver.field(field.name(), field.value());
    }
    block = NO_BLOCK;
  }

  private void resize(int capacity) throws HpackException {
    if (capacity > tableLimit)
      throw new HpackException(
          "A table of " + capacity + " bytes exceeds SETTINGS_HEADER_TABLE_SIZE, " + tableLimit);
    table.resize(capacity);
  }

  private Field field() throws HpackException {
    int first = block[at];
    if ((first & 0x80) != 0) return entry(integer(7));
    boolean joinsTable = (first & 0x40) != 0;
    if (!joinsTable && (first & 0x20) != 0)
      throw new HpackException("A table size update follows a field");
    int nameIndex = integer(joinsTable ? 6 : 4);
    AsciiString name = nameIndex == 0 ? string() : entry(nameIndex).name();
    var field = new Field(name, string());
    if (joinsTable) table.add(field);
    return field;
  }

  private Field entry(int index) throws HpackException {
    Field field = table.get(index);
    if (field == null) throw new HpackException("The table has no entry " + index);
    return field;
  }

  private AsciiString string() throws HpackException {
    if (at == block.length) throw cutShort();
    boolean isHuffman = block[at] < 0;
    int length = integer(7);
    if (length > block.length - at) throw cutShort();
    at += length;
    return isHuffman
        ? Huffman.decode(block, at - length, at)
        : new AsciiString(block, at - length, length, true);
  }

  private int integer(int prefixBits) throws HpackException {
    int full = (1 << prefixBits) - 1;
    long value = block[at++] & full;
    if (value < full) return (int) value;
    for (int shift = 0; shift <= 28; shift += 7) {
      if (at == block.length) throw cutShort();
      int next = block[at++];
      value += (next & 0x7fL) << shift;
      if (value > Integer.MAX_VALUE) break;
      if (next >= 0) return (int) value;
    }
    throw new HpackException("An integer does not fit 31 bits");
  }

  private static HpackException cutShort() {
    return new HpackException("The header block ends inside a field");
  }
}
